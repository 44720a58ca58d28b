! RUN: %run_program
! An assignment that appends to its variable grows it in place, unless something could tell.
module items
  implicit none
  type word
    character(:), allocatable :: text
  end type
  type counted
    integer :: n
  contains
    final :: note
  end type
  type list
    integer, allocatable :: v(:)
    character(:), allocatable :: text
  end type
  integer :: finalized = 0
contains
  impure elemental subroutine note(x)
    type(counted), intent(inout) :: x
    finalized = finalized + 1
  end subroutine

  subroutine add(to, piece)
    type(list) :: to
    character(*) :: piece
    to%text = to%text//piece
  end subroutine
end module

program append
  use items
  implicit none
  character(:), allocatable :: s
  character(:, 4), allocatable :: wide
  character(5), allocatable :: fixed
  integer, allocatable :: a(:)
  integer, allocatable, target :: t(:)
  integer, pointer :: p(:)
  type(word), allocatable :: words(:)
  type(counted), allocatable :: things(:)
  type(list) :: lists(2)
  integer, volatile :: zero = 0
  integer :: i

  s = ''
  do i = 1, 50000
    s = s//achar(65 + mod(i, 26))//repeat('-', mod(i, 3))
  end do
  if (len(s) /= 100001 .or. s(:6) /= 'B-C--D' .or. s(len(s) - 4:) /= 'B-C--') error stop 1
  s = 'ab '
  s = s//s
  s = s//trim(s)//(s(2:2))
  if (s /= 'ab ab ab abb' .or. len(s) /= 12) error stop 2
  s = s//achar(48 + mod(len(s), 10))//adjustr(s(:3))
  if (s /= 'ab ab ab abb2 ab') error stop 3
  wide = 4_'x'
  wide = wide//4_'yz'
  if (wide /= 4_'xyz' .or. len(wide) /= 3) error stop 4
  fixed = 'abc'
  fixed = fixed//'d'
  if (fixed /= 'abc' .or. len(fixed) /= 5) error stop 5

  allocate (a(-1:0), source=7)
  a = [a, (i, i = 1, zero)]
  if (lbound(a, 1) /= -1 .or. size(a) /= 2) error stop 6
  a = [a, a(0) + 1, a]
  if (lbound(a, 1) /= 1 .or. any(a /= [7, 7, 8, 7, 7])) error stop 7
  do i = 1, 3000
    a = [a, size(a)]
  end do
  if (any(a(6:) /= [(i, i = 5, 3004)])) error stop 8
  t = [1, 2]
  p => t
  t = [t, p]
  if (any(t /= [1, 2, 1, 2])) error stop 9

  allocate (words(0))
  do i = 1, 40
    words = [words, word(repeat('w', i))]
  end do
  words = [words, words(3)]
  words(3)%text = 'changed'
  if (size(words) /= 41 .or. words(41)%text /= 'www' .or. len(words(40)%text) /= 40) error stop 10

  allocate (things(2))
  things = [things, counted(1)]
  if (finalized < 2) error stop 11

  lists = [list([1], 'a'), list([2], 'b')]
  i = 1 + zero
  lists(i)%v = [lists(i)%v, 3]
  lists(i)%v = [lists(i + 1)%v, lists(i)%v]
  lists(i)%text = lists(i)%text//lists(i + zero)%text
  if (any(lists(1)%v /= [2, 1, 3]) .or. lists(1)%text /= 'aa') error stop 12
  ! This breaks the rules on arguments, but other compilers let it work.
  do i = 1, 12
    call add(lists(2), lists(2)%text)
  end do
  if (lists(2)%text /= repeat('b', 4096)) error stop 13
end program
