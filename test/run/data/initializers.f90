! RUN: %run_program
module initialized
  implicit none
  type node
    integer :: key = -1
    character(2) :: tags(2) = ['ab', 'cd']
    integer, pointer :: view(:) => null()
    real, allocatable :: payload(:)
    procedure(seven), pointer, nopass :: action => null()
  end type
  type, extends(node) :: tree
    type(node) :: children(2) = node(key=0)
  end type
  type cell
    integer :: first = 1, second = 2
  end type
  integer, target :: table(0:5) = [0, 10, 20, 30, 40, 50]
  character(6), target :: text = 'abcdef'
  type(cell), target :: cells(3)
  integer, pointer :: element => table(2), whole(:) => table, backward(:) => table(5:1:-2), seconds(:) => cells%second
  character(:), pointer :: middle => text(2:4)
  class(cell), pointer :: any_cell => cells(2)
  class(*), pointer :: anything => table(1)
  procedure(seven), pointer :: default_action => seven
  type(node) :: linked = node(3, view=table(1:2))
  type(tree) :: forest(1000)
contains
  integer function seven()
    seven = 7
  end function
end module

program initializers
  use initialized
  implicit none
  if (element /= 20 .or. lbound(whole, 1) /= 0 .or. any(backward /= [50, 30, 10])) error stop 1
  if (middle /= 'bcd' .or. len(middle) /= 3 .or. any(seconds /= 2) .or. size(seconds) /= 3) error stop 2
  if (.not. associated(any_cell, cells(2)) .or. .not. same_type_as(any_cell, cells(1))) error stop 3
  select type (anything)
  type is (integer)
    if (anything /= 10) error stop 4
  class default
    error stop 5
  end select
  if (default_action() /= 7 .or. linked%key /= 3 .or. any(linked%view /= [10, 20])) error stop 6
  associate (last => forest(1000))
    if (last%key /= -1 .or. any(last%children%key /= 0) .or. last%children(2)%tags(2) /= 'cd') error stop 7
    if (associated(last%view) .or. allocated(last%payload) .or. associated(last%action)) error stop 8
  end associate
end program
