! RUN: %run_program
program data_statement
  implicit none
  type item
    integer :: count
    character(3) :: name
    real(8) :: weights(2)
  end type
  integer :: i, j, grid(3, 3), sparse(100000), bits
  integer(16) :: wide
  real :: runs(70)
  complex :: z
  character(5) :: words(3), halves, middle
  character(2, 4) :: unicode
  logical(1) :: flags(3)
  type(item) :: items(3)
  data ((grid(i, j), i = j, 3), j = 1, 3) / 1, 2, 3, 3*9 /, grid(1, 2:3), grid(2, 3) / 3*-1 /
  data sparse(99999), sparse(2:6:2) / 5, 3*7 /, bits / z'7f' /, wide / -1 /
  data runs / 68*1.5, 0*4.0, 2, 3d0 /, z / (1, -2) /
  data words / 'a', 2*'too long' /, halves(4:), halves(:3) / 'de', 'abc' /, unicode / 4_'q' /
  data middle(2:3) / 'xy' /
  data flags / .true., 2*.false. /
  data items(1) / item(1, 'one', [1, 2]) /, items(2:3)%count / 2, 3 /, (items(i)%weights(2), i = 2, 3) / 2*0.5 /

  if (any([grid] /= [1, 2, 3, -1, 9, 9, -1, -1, 9])) error stop 1
  if (sparse(99999) /= 5 .or. any(sparse(2:6:2) /= 7) .or. bits /= 127 .or. wide /= -1) error stop 2
  if (any(runs(:68) /= 1.5) .or. any(runs(69:) /= [2, 3]) .or. z /= (1, -2)) error stop 3
  if (any(words /= ['a    ', 'too l', 'too l']) .or. halves /= 'abcde' .or. unicode /= 4_'q') error stop 4
  if (any(flags .neqv. [.true., .false., .false.])) error stop 5
  if (any(items%count /= [1, 2, 3]) .or. items(1)%name /= 'one' .or. any(items%weights(2) /= [2.0, 0.5, 0.5])) error stop 6
  if (next() /= 11) error stop 7
  if (next() /= 12) error stop 8
  if (middle /= ' xy') error stop 9
contains
  integer function next()
    integer :: state
    data state / 10 /
    state = state + 1
    next = state
  end function
end program
