! RUN: %run_program
module association
  implicit none
  type :: base
    integer :: n = 1
  end type
  type, extends(base) :: child
    integer :: m = 2
  end type
contains
  subroutine number(list, n)
    integer :: n, list(n), i
    list = [(10*i, i = 1, n)]
  end subroutine
  integer function first_bound(list)
    integer, intent(in) :: list(0:)
    first_bound = lbound(list, 1) + 100*list(0)
  end function
  integer function given(a, text, list, by_value)
    integer, optional :: a, list(2)
    character(*), optional :: text
    real, optional, value :: by_value
    given = count([present(a), present(text), present(list), present(by_value)])
  end function
  integer function passed_on(a, text, list, by_value)
    integer, optional :: a, list(:)
    character(*), optional :: text
    real, optional, value :: by_value
    passed_on = given(a, text, list, by_value)
  end function
  subroutine spoil(n, text, item)
    integer, value :: n
    character(3), value :: text
    type(base), value :: item
    n = 0; text = ''; item%n = 0
  end subroutine
  subroutine regroup(pairs)
    character(2) :: pairs(3)
    pairs(2) = '--'
  end subroutine
  subroutine reset(items)
    type(base), intent(out) :: items(2)
  end subroutine
  subroutine remake(item, items)
    type(base), allocatable, intent(out) :: item, items(:)
    allocate (item, items(2))
    items(2)%n = 7
  end subroutine
  integer function through(link)
    integer, pointer, intent(in) :: link(:)
    through = -1
    if (associated(link)) through = sum(link)
  end function
  integer function rank_and_size(anything)
    type(*), intent(in) :: anything(..)
    rank_and_size = 100*rank(anything) + size(anything)
  end function
  subroutine look(list)
    integer :: list(2)
    if (any(list /= [1, 3])) error stop 20
  end subroutine
  subroutine look_at_section(list)
    integer, intent(in) :: list(:)
    call look(list(::2))
  end subroutine
  integer function second_of_any(items)
    class(base), intent(in) :: items(*)
    second_of_any = second(items)
  end function
  integer function second(items)
    type(base), intent(in) :: items(*)
    second = items(2)%n
  end function
end module

program argument_association
  use association
  implicit none
  integer, parameter :: fixed(3) = [1, 2, 3]
  integer, target :: grid(3, 3)
  integer :: n
  integer, allocatable :: missing
  integer, pointer :: nowhere(:) => null()
  character(3) :: text, triples(2)
  type(child) :: children(2)
  class(base), allocatable :: any_item, any_items(:)
  grid = 0
  call number(grid(2, :), 3)
  call number(grid(3, 1), 2)
  if (any(grid /= reshape([0, 10, 10, 20, 20, 0, 0, 30, 0], [3, 3]))) error stop 1
  if (first_bound(grid(2, 3:1:-1)) /= 3000) error stop 2
  if (passed_on() /= 0 .or. passed_on(1, 'x', grid(1, :), 1.0) /= 4) error stop 3
  if (given(missing, list=nowhere) /= 0 .or. passed_on(list=nowhere, text='') /= 1) error stop 4
  n = 1; text = 'abc'
  call spoil(n, text, children(1)%base)
  if (n /= 1 .or. text /= 'abc' .or. children(1)%n /= 1) error stop 5
  triples = ['abc', 'def']
  call regroup(triples)
  if (any(triples /= ['ab-', '-ef'])) error stop 6
  children = child(5, 6)
  call reset(children%base)
  if (any(children%n /= 1) .or. any(children%m /= 6)) error stop 7
  allocate (child :: any_item, any_items(3))
  call remake(any_item, any_items)
  if (.not. same_type_as(any_item, base()) .or. .not. same_type_as(any_items, base())) error stop 8
  if (any(any_items%n /= [1, 7])) error stop 9
  if (through(grid(2, :)) /= 60 .or. through(null()) /= -1 .or. through(nowhere) /= -1) error stop 10
  if (rank_and_size(grid(:2, :)) /= 206 .or. rank_and_size('a') /= 1) error stop 11
  call look_at_section(fixed)
  if (second_of_any(any_items) /= 7) error stop 12
end program
