! RUN: %run_program
program conditional_arguments
  implicit none
  integer :: low = 0, high = 0, i, row(4) = [1, 2, 3, 4]
  integer, allocatable :: first(:), second(:)
  do i = 1, 5
    call add((i < 3 ? low : high), (i == 1 ? 10 : i == 5 ? .nil. : i))
  end do
  if (low /= 12 .or. high /= 8) error stop 1
  call grow((low > high ? first : second))
  if (.not. allocated(first) .or. allocated(second)) error stop 2
  if (total((low > 0 ? row(::2) : .nil.)) /= 4) error stop 3
  if (total((low < 0 ? row : .nil.)) /= -1) error stop 4
  if (twice((low > 0 ? 3 : high)) + abs((low < 0 ? 1 : -2)) /= 8) error stop 5
contains
  subroutine add(counter, step)
    integer, intent(inout) :: counter
    integer, intent(in), optional :: step
    counter = counter + (present(step) ? step : 1)
  end subroutine
  subroutine grow(list)
    integer, allocatable, intent(out) :: list(:)
    list = [1]
  end subroutine
  integer function total(list)
    integer, intent(in), optional :: list(:)
    total = -1
    if (present(list)) total = sum(list)
  end function
  integer function twice(n)
    integer, intent(in) :: n
    twice = 2*n
  end function
end program
