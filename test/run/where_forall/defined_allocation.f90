! FORALL takes all its values before a defined assignment allocates any of the components that they come from.
! RUN: %run_program
module rows
  implicit none
  type row
    integer, allocatable :: counts(:)
    character(:), allocatable :: name
  end type
  interface assignment(=)
    module procedure from_text, from_count
  end interface
contains
  pure subroutine from_text(counts, text)
    integer, allocatable, intent(inout) :: counts(:)
    character(*), intent(in) :: text
    integer :: i
    counts = [(iachar(text(i:i)), i = 1, len(text))]
  end subroutine

  pure subroutine from_count(name, count)
    character(:), allocatable, intent(inout) :: name
    integer, intent(in) :: count
    name = repeat('x', count)
  end subroutine
end module

program main
  use rows
  implicit none
  type(row) :: table(3)
  integer :: i
  table = [row([1], 'a'), row([2, 2], 'bb'), row([3, 3, 3], 'ccc')]
  forall (i = 1:3) table(i)%counts = repeat('A', size(table(4 - i)%counts))
  forall (i = 1:3) table(i)%name = 2 * len(table(4 - i)%name)
  if (any([(sum(table(i)%counts), i = 1, 3)] /= [195, 130, 65])) error stop 1
  if (any([(len(table(i)%name), i = 1, 3)] /= [6, 4, 2])) error stop 2
end program
