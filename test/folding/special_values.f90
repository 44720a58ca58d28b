! RUN: %run_program -w -I %S/Inputs
! Zeros, infinities and NaNs, and the inquiries that tell them apart.
program special_values
  use ieee_arithmetic
  implicit none
  integer :: n
  real, parameter :: inf = real(z'7f800000'), nan = real(z'7fc00000'), least = real(z'1'), pi = acos(-1.0)
  real, parameter :: samples(*) = [-inf, -1.0, -least, -0.0, 0.0, least, 1.0, inf, nan]
  logical, parameter :: t = .true., f = .false.
  logical, parameter :: checks(*) = [logical :: &
    ieee_class(samples) == [ieee_negative_inf, ieee_negative_normal, ieee_negative_subnormal, ieee_negative_zero, &
      ieee_positive_zero, ieee_positive_subnormal, ieee_positive_normal, ieee_positive_inf, ieee_quiet_nan], &
    ieee_class(ieee_value(1.0, ieee_class(samples))) == ieee_class(samples), &
    ieee_is_finite(samples) .eqv. [f, t, t, t, t, t, t, f, f], ieee_is_nan(samples) .eqv. [f, f, f, f, f, f, f, f, t], &
    ieee_is_normal(samples) .eqv. [f, t, f, t, t, f, t, f, f], ieee_is_negative(samples) .eqv. [t, t, t, t, f, f, f, f, f], &
    ieee_signbit(-nan), ieee_unordered(1.0, nan), .not. ieee_unordered(1.0, inf), ieee_support_rounding(ieee_up, 1.0), &
    sqrt(inf) == inf, log(inf) == inf, asinh(-inf) == -inf, exp(-inf) == 0, tanh(inf) == 1, atan(inf) == pi/2, &
    erfc(inf) == 0, erf(-9.0) == -1, log_gamma(-inf) == inf, bessel_j0(inf) == 0, ieee_is_nan(sin(inf)), &
    atanh(-1.0) == -inf, gamma(-0.0) == -inf, ieee_is_nan(gamma(-1.0)), log_gamma(0.0) == inf, log_gamma(2.0) == 0, &
    bessel_j0(0.0) == 1, bessel_y0(0.0) == -inf, abs(bessel_y0(100d0) + 0.07724431336508315d0) < 1d-16, &
    hypot(inf, nan) == inf, hypot(0.0, -2.0) == 2, atan2(inf, inf) == pi/4, atan2(0.0, -1.0) == pi, &
    atan2(1.0, 0.0) == pi/2, ieee_is_nan(atan2(nan, 1.0)), &
    nan**0 == 1, (-inf)**3 == -inf, 0.0**(-1) == inf, inf**(-2) == 0, 1.0**nan == 1, (-1.0)**inf == 1, 0.5**inf == 0, &
    (-2.0)**3.0 == -8, (0, 1)**(2.0, 0.0) == -1, (0.0, 0.0)**(1.5, 0.0) == 0, (-4.0, 0.0)**(0.5, 0.0) == (0, 2), &
    (3.0, 1.0) - (1.0, 2.0) == (2, -1), (4.0, 2.0)/(2.0, 0.0) == (2, 1), (1.0, 1.0)/cmplx(inf, inf) == 0, &
    abs(cos((0.0, 1.0)) - cosh(1.0)) < 1e-6, abs(tan((0.0, 1.0)) - cmplx(0, tanh(1.0))) < 1e-6, &
    transfer((1.0, 2.0), [0.0]) == [1, 2], maxval([real ::]) == -huge(0.0)]
  include 'report.inc'
end program
