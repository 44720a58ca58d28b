! A module file keeps a name private exactly if it still has the name.
! RUN: %rflang -c -DMODULES %s -o modules.o
! RUN: %rflang %s modules.o
! RUN: ./a.out
#ifdef MODULES
module first
  integer :: level = 1, clash = 2
  interface reset
    module procedure reset_integer
  end interface
contains
  subroutine reset_integer(i)
    i = 0
  end subroutine
end module

module second
  integer :: clash = 3
end module

! Its generic has nothing to do with the one that the ONLY list leaves out.
module own_generic
  use first, only: level
  implicit none
  private :: reset, reset_real
  interface reset
    module procedure reset_real
  end interface
contains
  subroutine reset_real(x)
    real :: x
    x = 0
  end subroutine
end module

module hides_both
  use first
  use second
  private :: clash, reset
  interface reset
    module procedure reset_logical
  end interface
contains
  subroutine reset_logical(l)
    logical :: l
    l = .false.
  end subroutine
end module
#else
program user
  use own_generic
  use hides_both
  implicit none
  integer :: clash = 4, reset = 5
  if (level + clash + reset /= 10) error stop
end program
#endif
