! RUN: %run_program
program main
  implicit none
  integer, parameter :: n = 2000
  character(:), allocatable :: text
  character(:, 4), allocatable :: wide, set
  integer(1) :: bytes(20)
  integer :: i

  text = repeat('x', n) // 'y' // repeat('x', n) // 'y' // repeat('x', 50)
  wide = text
  if (index(text, text(:100) // 'y') /= n - 99 .or. index(wide, wide(:100) // 4_'y') /= n - 99) error stop 1
  if (index(text, text(:100), back=.true.) /= 2*n - 98) error stop 2
  if (index(wide, wide(:100), back=.true.) /= 2*n - 98) error stop 3
  if (index(text, text(:100) // 'z') /= 0 .or. index(text(:50), text(:100)) /= 0) error stop 4
  ! The bytes of these match, but not at the start of a character.
  wide = repeat(char(256, 4), 50) // repeat(char(1, 4), 40) // repeat(char(256, 4), 50)
  if (index(wide, wide(51:90)) /= 51 .or. index(wide, wide(51:90), back=.true.) /= 51) error stop 5

  set = 4_''
  do i = 1, 100
    set = char(1000 + 2*i, 4) // set
  end do
  wide = char(1003, 4) // char(1004, 4) // char(1005, 4)
  if (scan(wide, set) /= 2 .or. verify(wide, set) /= 1 .or. verify(wide, set, back=.true.) /= 3) error stop 6

  bytes = [(int(i, 1), i = 1, 20)]
  if (transfer(bytes(3::2), 0) /= transfer([3_1, 5_1, 7_1, 9_1], 0)) error stop 7
  if (any(transfer(bytes(20:1:-3), bytes, 7) /= [20, 17, 14, 11, 8, 5, 2])) error stop 8
  if (any(transfer(bytes(::10), bytes) /= [1, 11])) error stop 9
end program
