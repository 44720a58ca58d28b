! REQUIRES: libomptarget
! RUN: %rflang %offload -O0 %s && env OMP_TARGET_OFFLOAD=mandatory sh -c './a.out; echo status $?' 2>&1 | FileCheck %s
! RUN: %rflang %offload -O2 %s && env OMP_TARGET_OFFLOAD=mandatory sh -c './a.out; echo status $?' 2>&1 | FileCheck %s
! CHECK:      on the device: STOP 7
! CHECK-NEXT: status 7
program main
  !$omp target
  stop 7
  !$omp end target
  print *, 'survived'
end program
