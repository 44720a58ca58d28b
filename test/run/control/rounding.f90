! RUN: %run_program
! Operations stay between the calls that set a rounding mode or read a flag, even where their operands are known.
program rounding
  use ieee_arithmetic
  implicit none
  real(8) :: one, three, up, down, unused
  logical :: signaled

  one = 1
  three = 3
  call ieee_set_rounding_mode(ieee_up)
  up = one/three
  call ieee_set_rounding_mode(ieee_down)
  down = one/three
  call ieee_set_rounding_mode(ieee_nearest)
  if (up /= nearest(down, 1.0)) error stop 1
  unused = one/(three - 3)
  call ieee_get_flag(ieee_divide_by_zero, signaled)
  if (.not. signaled) error stop 2
end program
