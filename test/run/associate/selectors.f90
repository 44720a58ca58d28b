! RUN: %run_program
program selectors
  implicit none
  type :: base
    integer :: n = 1
  end type
  type, extends(base) :: child
  end type
  type, extends(child) :: grandchild
  end type
  integer :: grid(0:2, 2), i
  integer, allocatable :: list(:)
  character(5) :: text
  grid = 0; text = 'abcde'; i = 1
  associate (whole => grid, row => grid(i, :), middle => text(2:4), copy => (i))
    i = 2
    row = [3, 4]
    middle = 'x'
    if (lbound(whole, 1) /= 0 .or. whole(1, 2) /= 4 .or. copy /= 1 .or. len(middle) /= 3) error stop 1
  end associate
  if (text /= 'ax  e') error stop 2
  if (sort(base())//sort(child())//sort(grandchild())//sort(1)//sort('ab')//sort(1.0) /= 'bcciab?') error stop 3
  if (measure(7) /= 7 .or. measure(grid) /= 4 .or. measure([1, 2]) /= -1) error stop 4
  if (by_size(grid) /= 3) error stop 5
  call make(list)
  if (lbound(list, 1) /= 2 .or. any(list /= [9, 9])) error stop 6
contains
  function sort(item)
    class(*), intent(in) :: item
    character(:), allocatable :: sort
    select type (item)
    class is (base)
      sort = 'b'
    class default
      sort = '?'
    class is (child)
      sort = 'c'
    type is (integer)
      sort = 'i'
    type is (character(*))
      sort = item
    end select
  end function
  integer function measure(item)
    integer, intent(in) :: item(..)
    select rank (item)
    rank (0)
      measure = item
    rank default
      measure = -1
    rank (2)
      measure = item(2, 2)
    rank (*)
      measure = item(2)
    end select
  end function
  integer function by_size(item)
    integer, intent(in) :: item(3, *)
    by_size = measure(item)
  end function
  subroutine make(item)
    integer, allocatable :: item(..)
    select rank (same => item)
    rank (1)
      allocate (same(2:3), source=9)
    end select
  end subroutine
end program
