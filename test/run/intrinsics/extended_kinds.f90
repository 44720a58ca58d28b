! RUN: %run_program
! The intrinsics that take reals apart, in the kind that has 18 digits: the x87 format where there is one.
program extended_kinds
  use ieee_arithmetic
  implicit none
  integer, parameter :: xp = selected_real_kind(18)
  real(xp), volatile :: x, least
  real(xp) :: samples(50)
  real(16), volatile :: nan
  integer(16), volatile :: wide
  logical :: signaling

  x = 12
  if (exponent(x) /= 4 .or. fraction(x) /= 0.75 .or. spacing(x) /= 8*epsilon(x)) error stop 1
  if (nint(x/8) /= 2 .or. floor(-x/8) /= -2 .or. modulo(-x, 5.0_xp) /= 3 .or. sind(x*2.5) /= 0.5) error stop 2
  x = 1
  if (nearest(x, -1.0) /= 1 - epsilon(x)/2 .or. nearest(nearest(x, -1.0), 1.0) /= 1) error stop 3
  x = tiny(x)
  least = x*epsilon(x)
  if (nearest(x, -1.0) /= x - least .or. nearest(x - least, 1.0) /= x .or. nearest(0*x, -1.0) /= -least) error stop 4
  if (exponent(least) /= minexponent(x) - digits(x) + 1 .or. ieee_class(least) /= ieee_positive_denormal) error stop 5
  x = huge(x)
  if (ieee_class(nearest(x, 1.0)) /= ieee_positive_inf .or. .not. out_of_range(x, 1d0)) error stop 6
  if (abs(norm2([x/8*3, x/2])/(x/8*5) - 1) > 4*epsilon(x)) error stop 7
  wide = 2_16**70
  if (nint(real(wide, xp), 16) /= wide .or. out_of_range(real(wide, xp), wide)) error stop 8
  call random_number(samples)
  if (any(samples < 0 .or. samples >= 1) .or. maxval(samples) == minval(samples)) error stop 9

  nan = ieee_value(nan, ieee_quiet_nan)
  call ieee_set_flag(ieee_invalid, .false.)
  if (ieee_quiet_lt(nan, 1.0_16)) error stop 10
  call ieee_get_flag(ieee_invalid, signaling)
  if (signaling) error stop 11
  if (ieee_signaling_eq(nan, 1.0_16)) error stop 12
  call ieee_get_flag(ieee_invalid, signaling)
  if (.not. signaling) error stop 13
end program
