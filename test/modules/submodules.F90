! Each unit is compiled alone. A submodule sees the private entities of its ancestors.
! RUN: %rflang -c -DPART=1 %s -o 1.o
! RUN: %rflang -c -DPART=2 %s -o 2.o
! RUN: %rflang -c -DPART=3 %s -o 3.o
! RUN: ls series-middle.mod series-leaf.mod
! RUN: %rflang -DPART=4 %s 1.o 2.o 3.o
! RUN: ./a.out
#if PART == 1
module series
  implicit none
  integer, private :: first = 10
  integer, parameter, private :: more = 1
  interface
    module function terms(n) result(values)
      integer, intent(in) :: n
      integer :: values(n + more)
    end function
    module subroutine restart(at) bind(c, name='series_restart')
      integer, value :: at
    end subroutine
  end interface
end module
#elif PART == 2
submodule (series) middle
  ! This hides the module's, but not from the interface.
  integer, parameter :: more = 5
contains
  module subroutine restart(at) bind(c, name='series_restart')
    integer, value :: at
    first = at
  end subroutine
  integer function term(i)
    term = first + i * more
  end function
end submodule
#elif PART == 3
submodule (series:middle) leaf
contains
  module procedure terms
    values = [(term(i), i = 1, size(values))]
  end procedure
end submodule
#else
program user
  use series
  if (any(terms(1) /= [15, 20])) error stop 1
  call restart(0)
  if (any(terms(2) /= [5, 10, 15])) error stop 2
end program
#endif
