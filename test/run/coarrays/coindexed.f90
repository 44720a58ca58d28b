! RUN: %run_program
! Coindexed reads and writes of every form, and atoms of every size.
program coindexed
  implicit none
  type :: point
    integer :: tag
    real :: x(0:1)
  end type
  type :: bag
    integer, allocatable :: items(:)
  end type
  integer :: a(6)[*], i, status, calls
  integer, allocatable :: copy(:), late(:, :)[:]
  character(4) :: words(2)[*]
  character(:), allocatable :: text
  type(point) :: points(3)[*], one
  type(bag) :: sack[*]
  logical :: flags(2)[*]
  complex :: z[*]
  integer(1) :: narrow[*], old_narrow
  integer(16) :: wide[*], old_wide

  a(:)[1] = [(i, i=1, 6)]
  a(2:)[1] = a(:5)[1]
  if (any(a /= [1, 1, 2, 3, 4, 5])) error stop 1
  a(2:) = a(:5)[1] + 1
  if (any(a /= [1, 2, 2, 3, 4, 5])) error stop 2
  a(6:1:-2)[1] = 7.9
  a(3:2)[1] = 0
  copy = a(::2)[1] + sum(a(2::2)[1])
  if (any(copy /= [22, 23, 25])) error stop 3
  a([1, 3])[1] = a([2, 5])[1]
  where (a(:)[1] == 7) a(:)[1] = 0
  forall (i=1:6) a(i)[1] = a(7 - i)[1]
  if (any(a /= [0, 4, 0, 4, 0, 0])) error stop 4

  words(:)[1] = 'ab'
  words(2)[1](2:4) = 'xyzzy'
  words(:)[1](1:1) = ['1', '2']
  text = words(1)[1] // words(2)[1](2:3)
  if (text /= '1b  xy' .or. len(text) /= 6) error stop 5

  points(:)[1] = point(1, [2, 3])
  points(:)[1]%tag = [4, 5, 6]
  points(2)[1]%x(1) = 9
  one = points(2)[1]
  if (one%tag /= 5 .or. any(one%x /= [2, 9]) .or. any(points(:)[1]%tag /= [4, 5, 6])) error stop 6
  sack%items = [1, 2]
  sack[1]%items(2) = sack[1]%items(1) + 4
  if (any(sack%items /= [1, 5])) error stop 7

  flags(:)[1] = [.true., .false.]
  flags(2)[1] = flags(1)[1]
  z[1] = 2
  z[1]%im = 3
  if (.not. all(flags) .or. z[1] /= (2, 3)) error stop 8

  allocate (late(2, 2)[0:*], source=3)
  calls = 0
  status = 1
  late(next(), :)[0, stat=status] = late(2, :)[0] + 1
  if (status /= 0 .or. calls /= 1 .or. sum(late) /= 14) error stop 9
  call host(a, 2)

  call atomic_define(narrow[1], 127)
  call atomic_fetch_xor(narrow[1], -1, old_narrow)
  if (old_narrow /= 127 .or. narrow /= -128_2) error stop 10
  call atomic_define(wide, -1)
  call atomic_fetch_add(wide[1], 2_16**100, old_wide)
  if (old_wide /= -1 .or. wide /= 2_16**100 - 1) error stop 11
contains
  integer function next()
    calls = calls + 1
    next = calls
  end function
  subroutine host(x, n)
    integer :: n, x(6)[n:*]
    x(1)[n] = x(2)[n]
    if (x(1) /= 4) error stop 12
  end subroutine
end program

subroutine with_internal_procedure(x, n)
  integer :: n, x[n:*]
  call inner
contains
  subroutine inner
    x[n] = x[n] + 1
  end subroutine
end subroutine
