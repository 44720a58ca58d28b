! REQUIRES: libomptarget
! RUN: %rflang %offload -DTABLES -c %s -o tables.o
! RUN: %rflang %offload -O2 %s tables.o && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! LINK holds for the users of a module. With only the host's code, the program has no device.
! RUN: %rflang %offload --offload-host-only -DTABLES -c %s -o tables.o
! RUN: %rflang %offload --offload-host-only %s tables.o && ./a.out
#ifdef TABLES
module tables
  implicit none
  integer :: table(3)
  !$omp declare target link(table)
contains
  integer function look_up(i)
    integer :: i
    !$omp declare target
    look_up = table(i)
  end function
end module
#else
program linked
  use tables
  implicit none
  integer :: found
  table = [4, 5, 6]
  !$omp target map(to: table) map(from: found)
  found = look_up(2)
  !$omp end target
  if (found /= 5) error stop 1
end program
#endif
