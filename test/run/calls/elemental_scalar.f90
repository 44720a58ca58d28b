! RUN: %run_program
! A scalar argument is read before the assignment defines any element, also for an OPTIONAL or TARGET dummy argument.
module elementals
  implicit none
contains
  elemental integer function plus(x, y)
    integer, intent(in) :: x
    integer, intent(in), optional :: y
    plus = x
    if (present(y)) plus = x + y
  end function

  elemental integer function plus_target(x, y)
    integer, intent(in) :: x
    integer, intent(in), target :: y
    plus_target = x + y
  end function

  subroutine add(a, y)
    integer, intent(inout) :: a(:)
    integer, intent(in), optional :: y
    a = plus(a, y)
  end subroutine
end module

program elemental_scalar
  use elementals
  implicit none
  integer :: a(4)
  integer, pointer :: nothing => null()
  a = [1, 2, 3, 4]
  a = plus(a, a(1))
  if (any(a /= [2, 3, 4, 5])) error stop 1
  a = plus(a, nothing)
  call add(a)
  if (any(a /= [2, 3, 4, 5])) error stop 2
  call add(a, 1)
  if (any(a /= [3, 4, 5, 6])) error stop 3
  a = plus_target(a, a(1))
  if (any(a /= [6, 7, 8, 9])) error stop 4
end program
