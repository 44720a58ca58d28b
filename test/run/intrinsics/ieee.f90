! RUN: %run_program
! The procedures of IEEE_ARITHMETIC and IEEE_EXCEPTIONS.
program ieee
  use ieee_arithmetic
  implicit none
  type(ieee_class_type) :: classes(10)
  type(ieee_round_type) :: mode
  type(ieee_status_type) :: status
  real, volatile :: x, y, nan
  logical :: flags(3), signaling
  integer :: i

  classes = [ieee_signaling_nan, ieee_quiet_nan, ieee_negative_inf, ieee_negative_normal, ieee_negative_denormal, &
             ieee_negative_zero, ieee_positive_zero, ieee_positive_denormal, ieee_positive_normal, ieee_positive_inf]
  do i = 1, 10
    x = ieee_value(x, classes(i))
    if (ieee_class(x) /= classes(i) .or. ieee_class(ieee_value(1d0, classes(i))) /= classes(i)) error stop 1
    if (ieee_class(ieee_value(1.0_16, classes(i))) /= classes(i)) error stop 2
    if (ieee_is_nan(x) .neqv. i <= 2) error stop 3
    if (ieee_is_finite(x) .neqv. (i >= 4 .and. i <= 9)) error stop 4
    if (ieee_is_negative(x) .neqv. (i >= 3 .and. i <= 6)) error stop 5
    if (ieee_is_normal(x) .neqv. any(i == [4, 6, 7, 9])) error stop 6
  end do

  x = 2.5; y = -3; nan = ieee_value(x, ieee_quiet_nan)
  if (ieee_logb(x) /= 1 .or. ieee_scalb(x, 2) /= 10 .or. ieee_rem(x, y) /= -0.5 .or. ieee_fma(x, y, x) /= -5) error stop 7
  if (ieee_copy_sign(x, y) /= -x .or. .not. ieee_signbit(y) .or. .not. ieee_unordered(x, nan)) error stop 8
  if (ieee_next_after(x, 9d0) /= nearest(x, 1.0) .or. ieee_next_down(x) /= nearest(x, -1.0)) error stop 9
  if (ieee_rint(x) /= 2 .or. ieee_rint(x, ieee_up) /= 3 .or. ieee_int(x, ieee_away) /= 3) error stop 10
  if (ieee_max_num(nan, y) /= y .or. ieee_min_num(x, y) /= y .or. ieee_max_num_mag(x, y) /= y) error stop 11
  if (ieee_quiet_lt(nan, x) .or. .not. ieee_quiet_ne(nan, x) .or. .not. ieee_signaling_gt(x, y)) error stop 12

  call ieee_set_flag(ieee_all, .false.)
  call ieee_get_status(status)
  y = 0
  x = x/y
  call ieee_get_flag(ieee_usual, flags)
  if (any(flags .neqv. [.false., .true., .false.])) error stop 13
  call ieee_set_status(status)
  call ieee_get_flag(ieee_divide_by_zero, signaling)
  if (signaling) error stop 14

  y = 3
  call ieee_set_rounding_mode(ieee_down)
  x = 1/y
  call ieee_get_rounding_mode(mode)
  if (mode /= ieee_down .or. .not. ieee_support_rounding(mode, x)) error stop 15
  call ieee_set_rounding_mode(ieee_up)
  y = 1/y
  call ieee_set_rounding_mode(ieee_nearest)
  if (y /= nearest(x, 1.0)) error stop 16
  call ieee_get_halting_mode(ieee_usual, flags)
  if (any(flags)) error stop 17
end program
