! Only the chosen operand of a conditional expression is evaluated, and it gives the length, the shape and the type.
! RUN: %run_program
implicit none
type base
  integer, allocatable :: items(:)
end type
type, extends(base) :: extension
end type
integer :: calls = 0, i
call work
contains
  subroutine work
    class(base), allocatable :: one, other, chosen
    integer, allocatable :: absent(:)
    one = base([1])
    other = extension([2, 3])
    do i = 1, 3
      if ((i == 1 ? counted(10) : i == 2 ? counted(20) : 30) /= 10 * i) error stop 1
      if (len((i == 1 ? 'a' : repeat('b', i))) /= i) error stop 2
      if (size((allocated(absent) ? absent : spread(0, 1, i))) /= i) error stop 3
      chosen = (i == 1 ? one : other)
      if (same_type_as(chosen, other) .neqv. i > 1) error stop 4
      if (size(chosen%items) /= min(i, 2)) error stop 5
    end do
    if (calls /= 2) error stop 6
  end subroutine
  integer function counted(n)
    integer, intent(in) :: n
    calls = calls + 1
    counted = n
  end function
end
