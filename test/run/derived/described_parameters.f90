! The length parameters of an entity come with its type, so they need no element and no data.
! RUN: %run_program
module labels
  implicit none
  type :: tag(n)
    integer, len :: n
    integer :: code
  end type
  type :: label(n)
    integer, len :: n
    character(n) :: text
  contains
    procedure :: show
    generic :: write(formatted) => show
    final :: note
  end type
  type, extends(label) :: titled(m)
    integer, len :: m
    integer :: marks(m)
  end type
  type :: shelf(n)
    integer, len :: n
    type(tag(2*n)) :: own
    type(label(n + 1)), allocatable :: spare
    type(tag(:)), pointer :: other => null()
  end type
  type(tag(7)), target :: seven
  class(tag(:)), pointer :: preset => seven
  integer :: finalized = 0
contains
  impure elemental subroutine note(self)
    type(label(*)), intent(inout) :: self
    finalized = finalized + self%n
  end subroutine
  subroutine show(self, unit, iotype, values, iostat, iomsg)
    class(label(*)), intent(in) :: self
    integer, intent(in) :: unit, values(:)
    character(*), intent(in) :: iotype
    integer, intent(out) :: iostat
    character(*), intent(inout) :: iomsg
    write (unit, '(a, i0)', iostat=iostat) self%text, self%n
  end subroutine
  integer function of_shape(items)
    type(tag(*)), intent(in) :: items(:)
    of_shape = items%n
  end function
  integer function of_sequence(count, items)
    integer, intent(in) :: count
    type(tag(*)), intent(in) :: items(count)
    of_sequence = items%n + sum(items%code)
  end function
  elemental integer function of_each(item)
    type(tag(*)), value :: item
    of_each = item%n + item%code
  end function
  subroutine create(item)
    type(label(*)), allocatable, intent(out) :: item(:)
    allocate (label(*) :: item(2))
    item(2)%text = repeat('x', item%n)
  end subroutine
  subroutine aim(pointer, n)
    class(*), pointer, intent(out) :: pointer
    integer, intent(in) :: n
    type(shelf(:)), pointer, save :: kept
    allocate (shelf(n) :: kept)
    pointer => kept%own
  end subroutine
  function doubled(item)
    type(tag(*)), intent(in) :: item
    type(tag(2*item%n)) :: doubled
    doubled%code = item%code
  end function
  integer function from_host(n)
    integer, intent(in) :: n
    type(tag(n)) :: one, none(0)
    type(tag(n + 1)), allocatable :: later
    from_host = inner()
  contains
    integer function inner()
      allocate (later)
      inner = one%n + 10*none%n + 100*later%n
    end function
  end function
end module

program described_parameters
  use labels
  implicit none
  type(tag(:)), allocatable :: tags(:), moved(:), single
  type(label(3)), allocatable :: made(:)
  class(label(:)), allocatable :: any_label, twin(:)
  class(*), pointer :: anything
  type(shelf(:)), allocatable, target :: shelves(:)
  type(label(2)) :: listed
  character(60) :: line
  integer :: n, i
  namelist /group/ listed
  n = command_argument_count() + 4

  allocate (tag(n) :: tags(0))
  if (tags%n /= 4 .or. of_shape(tags) /= 4) error stop 1
  call move_alloc(tags, moved)
  allocate (tags(2), mold=moved)
  tags%code = [10, 20]
  if (of_sequence(2, tags) /= 34 .or. any(of_each(tags) /= [14, 24])) error stop 2
  tags = [tag(n + 1) ::]
  if (tags%n /= 5 .or. size(tags) /= 0) error stop 3
  tags = [(tag(n + 2)(i), i=1, 3)]
  if (of_shape(tags(3:1:-2)) /= 6 .or. of_shape(cshift(tags, 1)) /= 6) error stop 4
  tags = tag(9)(1)
  if (tags%n /= 9 .or. size(tags) /= 3) error stop 5
  single = doubled(tags(1))
  single = (n > 0 ? doubled(single) : single)
  if (single%n /= 36) error stop 6

  if (made%n /= 3) error stop 7
  call create(made)
  if (made(2)%text /= 'xxx') error stop 8
  finalized = 0
  deallocate (made)
  if (finalized /= 6) error stop 9

  allocate (titled(n, 2) :: any_label)
  any_label = titled(n, 3)('abcd', [1, 2, 3])
  allocate (twin(0), mold=any_label)
  select type (twin)
  type is (titled(*, *))
    if (twin%n /= 4 .or. twin%m /= 3) error stop 10
  class default
    error stop 11
  end select
  write (line, '(dt)') any_label
  if (line /= 'abcd4') error stop 12
  listed%text = 'hi'
  write (line, nml=group)
  if (index(line, 'hi2') == 0) error stop 13

  allocate (shelf(n) :: shelves(2))
  allocate (shelves(2)%spare)
  shelves(1)%other => shelves(2)%own
  if (of_shape(shelves%own) /= 8 .or. len(shelves(2)%spare%text) /= 5 .or. shelves(1)%other%n /= 8) error stop 14
  call aim(anything, n + 1)
  if (from_host(n) /= 544 .or. preset%n /= 7) error stop 15
  select type (anything)
  class is (tag(*))
    if (anything%n /= 10) error stop 16
  class default
    error stop 17
  end select
end program
