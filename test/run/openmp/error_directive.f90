! RUN: %rflang -fopenmp %s && not ./a.out 2>&1 | FileCheck %s --match-full-lines
! REQUIRES: libomp
program error_directive
  ! CHECK: mind the gap
  !$omp error at(execution) severity(warning) message('mind the gap')
  ! CHECK-NEXT: ERROR STOP an ERROR directive was reached
  !$omp error at(execution)
end program
