! Conditional arguments of intrinsic procedures, which may be absent, be defined, or be asked for their bounds.
! RUN: %run_program
implicit none
real :: first, second, low(-1:1), high(5:9)
real, allocatable :: held(:), unheld(:)
character(4) :: name
integer :: turn, length
logical :: is_first

allocate (held(2))
do turn = 1, 2
  is_first = turn == 1
  if (max(1, 2, (is_first ? 7 : .nil.), 3) /= merge(7, 3, is_first)) error stop 1
  if (index('abab', 'a', (is_first ? .true. : .nil.), 8) /= merge(3, 1, is_first)) error stop 2
  if (sum([1, 2], mask=(is_first ? [.true., .false.] : .nil.)) /= merge(1, 3, is_first)) error stop 3
  if (any(maxloc([1, 2, 2], (is_first ? [.true., .true., .false.] : .nil.), 8, .true.) /= merge(2, 3, is_first))) error stop 8
  if (lbound((is_first ? low : high), 1) /= merge(-1, 5, is_first)) error stop 4
  if (allocated((is_first ? held : unheld)) .neqv. is_first) error stop 5

  first = -1
  second = -1
  call random_number((is_first ? first : second))
  if ((first >= 0 .neqv. is_first) .or. (second >= 0 .eqv. is_first)) error stop 6
  name = '?'
  call get_command_argument(0, (is_first ? name : .nil.), length)
  if (length == 0 .or. (name == '?' .eqv. is_first)) error stop 7
end do
deallocate (held)
end
