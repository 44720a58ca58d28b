! RUN: %run_program
! Constants are in read-only memory, so nothing is copied back to an argument that the callee left alone.
module m
  implicit none
  type :: point
    integer :: x, y
  end type
  type :: holder
    integer, allocatable :: values(:)
    integer, pointer :: one => null()
  end type
contains
  integer function total(a, n)
    integer :: n, a(n)
    total = sum(a)
  end function

  integer function contiguous_total(a)
    integer, contiguous :: a(:)
    contiguous_total = sum(a)
  end function

  integer function letters(words)
    character(*) :: words(*)
    letters = len_trim(words(1)) + len_trim(words(2))
  end function

  subroutine read_all(a, words, points)
    integer :: a(:)
    character(*) :: words(:)
    class(point) :: points(:)
    integer, external :: implicit_total
    if (total(a, 3) /= 9 .or. contiguous_total(a) /= 9 .or. implicit_total(a) /= 9) error stop 1
    if (letters(words) /= 4 .or. letters(words(:)(2:)) /= 2) error stop 2
    if (total(points%y, 2) /= 6) error stop 3
  end subroutine

  subroutine change_last(a, n)
    integer :: n, a(n)
    a(n) = 0
  end subroutine

  subroutine inspect(it)
    type(holder), intent(in) :: it
    call any_rank(it%values, it%one, 1)
  end subroutine

  subroutine any_rank(values, one, wanted)
    integer, allocatable, intent(in) :: values(..)
    integer, pointer, intent(in) :: one(..)
    integer, intent(in) :: wanted
    if (allocated(values) .or. associated(one) .or. rank(values) /= wanted) error stop 4
  end subroutine
end module

integer function implicit_total(a)
  integer :: a(3)
  implicit_total = sum(a)
end function

program main
  use m
  implicit none
  integer, parameter :: table(2, 3) = reshape([1, 2, 3, 4, 5, 6], [2, 3])
  character(3), parameter :: words(3) = ['a  ', 'bb ', 'ccc']
  type(point), parameter :: points(2) = [point(1, 2), point(3, 4)]
  type(holder), parameter :: empty = holder()
  integer, volatile :: row = 1
  integer :: variable(2, 3)

  call read_all(table(row, :), words(row::2), points)
  call inspect(empty)
  variable = table
  call change_last(variable(row, :), 3)
  if (any(variable /= reshape([1, 2, 3, 4, 0, 6], [2, 3]))) error stop 5
end program
