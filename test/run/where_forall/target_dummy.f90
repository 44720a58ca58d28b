! RUN: %run_program
! A scalar for a TARGET dummy argument of an elemental function has the value that it had before the assignment.
module sums
  implicit none
contains
  elemental integer function plus(x, y)
    integer, intent(in) :: x
    integer, intent(in), target, optional :: y
    plus = x + y
  end function
end module

program target_dummy
  use sums
  implicit none
  integer :: a(4)
  integer, target :: t(4)
  a = [1, 2, 3, 4]
  where (a /= 3) a = plus(a, a(1))
  if (any(a /= [2, 3, 3, 5])) error stop 1
  t = [1, 2, 3, 4]
  where (t /= 3) t = plus(t, t(1))
  if (any(t /= [2, 3, 3, 5])) error stop 2
  t = plus(t, t(1))
  if (any(t /= [4, 5, 5, 7])) error stop 3
end program
