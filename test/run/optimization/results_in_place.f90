! RUN: %run_program
! A function may write its result straight into a variable only if it cannot reach that variable.
module rows
  implicit none
  type :: row
    integer :: v(9) = 7
  contains
    procedure :: reversed
  end type
  type(row) :: shared
contains
  type(row) function reversed(a)
    class(row), intent(in) :: a
    integer :: i
    do i = 1, 8
      reversed%v(i) = a%v(9 - i)
    end do
  end function

  type(row) function from_shared()
    from_shared = reversed(shared)
  end function
end module

program results_in_place
  use rows
  implicit none
  integer :: i
  integer, parameter :: up(9) = [(i, i = 1, 8), 7], down(9) = [(i, i = 8, 1, -1), 7]
  type(row) :: a, b
  type(row), target :: c
  type(row), pointer :: p
  a%v = up
  b = reversed(a)
  if (any(b%v /= down)) error stop 1
  b = reversed(b)
  if (any(b%v /= up)) error stop 2
  b = b%reversed()
  if (any(b%v /= down)) error stop 3
  associate (other => b)
    other = reversed(b)
    if (any(b%v /= up)) error stop 4
    b = reversed(other)
    if (any(b%v /= down)) error stop 5
  end associate
  c = a
  p => c
  c = reversed(p)
  if (any(c%v /= down)) error stop 6
  shared = a
  associate (other => shared)
    other = from_shared()
  end associate
  if (any(shared%v /= down)) error stop 7
end
