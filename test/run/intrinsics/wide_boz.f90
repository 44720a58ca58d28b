! RUN: %run_program
program main
  implicit none
  if (popcnt(z'FFFFFFFFFF') /= 40) error stop 1
  if (ishft(z'1FFFFFFFFF', -4) /= 8589934591_8) error stop 2
  if (z'100000000' + z'1' /= 4294967297_8) error stop 3
  if (kind(not(z'FFFFFFFF')) /= kind(0)) error stop 4
end program
