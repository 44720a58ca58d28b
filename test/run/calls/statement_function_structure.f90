! RUN: %run_program
! The result of a statement function is a value, even if its expression is only a variable.
program statement_function_structure
  implicit none
  type list
    integer, allocatable :: values(:)
  end type
  type(list) :: lists(2), copy, nth
  integer :: i
  nth(i) = lists(i)
  lists(2)%values = [1, 2]
  copy = nth(2)
  if (.not. allocated(lists(2)%values)) error stop 1
  if (any(copy%values /= lists(2)%values)) error stop 2
end program
