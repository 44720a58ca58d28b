"""Prints a module of many procedures that share every kind of definition. `large_user.f90` checks it."""

import sys

count = int(sys.argv[1])
print(f"""module large
  implicit none
  integer, parameter :: steps = {count}
  integer :: total = 7, zeroed(100), visits
  common /counts/ visits
  type shape
    character(:), allocatable :: name
  contains
    procedure :: width
  end type
contains
  integer function width(this)
    class(shape), intent(in) :: this
    width = len(this%name)
  end function
  integer function ticket()
    integer, save :: last = 0
    last = last + 1
    ticket = last
  end function
  subroutine step0
  end subroutine""")
for index in range(1, count + 1):
    # A function with saved data keeps its callers with it when they may inline it.
    draws = "zeroed(ticket()) = number" if index in (1, count) else ""
    print(f"""  subroutine step{index}
    integer, parameter :: table(3) = [2, 3, 5]
    integer, save :: calls = 0
    class(shape), allocatable :: first, second
    character(8) :: text
    integer :: number
    call step{index - 1}
    calls = calls + 1
    write (text, '(i0)') {index}
    first = shape(trim(text))
    second = first
    read (second%name, *) number
    if (second%width() /= {len(str(index))}) error stop {index}
    total = total + number * table(calls) + nint(0.25d0 * calls)
    {draws}
    call inner
  contains
    subroutine inner
      visits = visits + calls
    end subroutine
  end subroutine""")
print(f"""  subroutine run
    call step{count}
  end subroutine
end module""")
