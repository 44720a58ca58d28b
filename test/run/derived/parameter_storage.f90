! An object with length parameters holds its components itself, so it has initial values, a size and sections.
! RUN: %run_program
module labels
  implicit none
  type label(n)
    integer, len :: n
    integer(1) :: tag = 1
    character(n) :: text = 'ab'
    real(8) :: weight(0:max(n - 2, 0) / 2) = 0.5
    integer(2) :: last = 7
  end type
  type, extends(label) :: note(m)
    integer, len :: m = 2
    type(label(n + m)) :: parts(m)
    integer, allocatable :: extra(:)
    integer :: counts(ceiling(sqrt(real(m)))) = 3
  end type
  type sheet
    type(label(3)) :: title = label(3)(text='top')
    type(label(1)) :: mark
  end type
  type(label(4)), parameter :: north = label(4)(2, 'north', [1, 2], 9)
  type(label(*)), parameter :: axes(2) = [label(3)(text='lon'), label(3)(text='lat')]
  type(label(3)), parameter :: none(0) = [label(3) ::], turned(2) = cshift(axes, 1)
  type(label(4)), target :: saved = north, listed(2)
  character(:), pointer :: texts(:) => listed%text
  real(8), pointer :: second => listed(2)%weight(1)
  data listed(1)%text, listed(2)%text, listed(2)%weight /'east', 'north', 1, 2/
contains
  function made(n) result(new)
    integer, intent(in) :: n
    type(label(n)) :: new
    new%text = repeat('z', n)
  end function

  subroutine shout(words)
    character(*), intent(inout) :: words(:)
    words(:)(1:1) = 'X'
  end subroutine

  integer function changed_copy(item)
    type(label(4)), value :: item
    item%last = item%last + 1
    changed_copy = item%last
  end function

  elemental integer function bits(item)
    class(label(*)), intent(in) :: item
    bits = storage_size(item)
  end function
end module

program main
  use labels
  implicit none
  integer :: n
  call constants
  do n = 0, 9
    call automatic(n)
    call extended(n)
  end do
contains
  subroutine constants
    integer, parameter :: width = storage_size(north), length = len(turned(1)%text) + none%n + size(north%weight)
    character(3), parameter :: names(2) = turned%text
    integer(1), parameter :: bytes(*) = transfer(north, [0_1])
    type(label(4)), parameter :: again = transfer(bytes, north)
    type(sheet) :: page
    if (width /= 256 .or. length /= 8 .or. any(names /= ['lat', 'lon']) .or. lbound(north%weight, 1) /= 0) error stop 1
    if (again%text /= 'nort' .or. again%weight(1) /= 2 .or. again%last /= 9 .or. axes%n /= 3) error stop 2
    if (saved%text /= 'nort' .or. any(texts /= ['east', 'nort']) .or. second /= 2 .or. listed(1)%last /= 7) error stop 3
    if (page%title%text /= 'top' .or. page%mark%text /= 'a' .or. page%mark%last /= 7) error stop 4
    if (changed_copy(saved) /= 10 .or. saved%last /= 9) error stop 5
  end subroutine

  subroutine automatic(n)
    integer, intent(in) :: n
    type(label(n)), target :: row(3)
    type(label(n)), allocatable :: later
    type(label(:)), allocatable :: grown(:)
    real(8), pointer :: weights(:)
    character(n) :: expected
    integer :: i
    expected = 'ab'
    if (any(row%text /= expected) .or. any(row%last /= 7) .or. any(row%weight(0) /= 0.5)) error stop 10
    if (storage_size(row) /= 64 * ((n + 8) / 8 + size(row(1)%weight) + 1)) error stop 11
    if (storage_size(later) /= storage_size(row) .or. any(bits(row) /= storage_size(row))) error stop 12
    weights => row(3:1:-1)%weight(0)
    weights = [1, 2, 3]
    if (row(1)%weight(0) /= 3 .or. row(3)%weight(0) /= 1) error stop 13
    row(2) = made(n)
    if (n > 0) call shout(row%text)
    if (n > 1 .and. any(row%text /= ['Xb' // repeat(' ', max(n - 2, 0)), 'X' // repeat('z', max(n - 1, 0)), &
      'Xb' // repeat(' ', max(n - 2, 0))])) error stop 14
    row%last = [1_2, 2_2, 3_2]
    forall (i = 1:3) row(i) = row(4 - i)
    grown = [row, transfer(transfer(row(1), [0_1]), row(1)), made(n)]
    if (grown%n /= n .or. any(grown%last /= [3, 2, 1, 3, 7])) error stop 15
    grown = pack(grown, grown%last > 2)
    associate (lasts => grown%last)
      lasts = lasts + 1_2
    end associate
    if (any(grown%last /= [4, 4, 8])) error stop 16
  end subroutine

  subroutine extended(n)
    integer, intent(in) :: n
    class(label(:)), allocatable :: any_kind(:), copy(:)
    type(label(n)) :: plain(2)
    allocate (note(n, 5) :: any_kind(2))
    any_kind%last = [5_2, 6_2]
    select type (any_kind)
    type is (note(*, *))
      if (any(any_kind%parts(5)%last /= 7) .or. len(any_kind%parts(1)%text) /= n + 5) error stop 20
      any_kind(2)%extra = [1, 2]
      any_kind%counts(3) = [8, 9]
      plain = any_kind%label
    end select
    copy = any_kind
    deallocate (any_kind)
    select type (copy)
    type is (note(*, *))
      if (any(copy(2)%counts /= [3, 3, 9]) .or. sum(copy(2)%extra) /= 3 .or. any(plain%last /= [5, 6])) error stop 21
    class default
      error stop 22
    end select
    plain = copy(2:1:-1)
    if (any(plain%last /= [6, 5]) .or. bits(copy(1)) <= storage_size(plain)) error stop 23
  end subroutine
end program
