! RUN: %run_program -ffpe-trap=invalid,zero,overflow
! What is computed in several steps signals only what the operation as a whole does.
program quiet_operations
  use, intrinsic :: ieee_arithmetic
  implicit none
  real(8), volatile :: nan, signaling, infinity, large = 1d300, zero = 0
  real(8) :: x(37), a(37, 41), b(41, 35), c(37, 35)
  complex(8) :: z

  nan = ieee_value(nan, ieee_quiet_nan)
  signaling = ieee_value(nan, ieee_signaling_nan)
  infinity = ieee_value(nan, ieee_positive_inf)

  if (.not. ieee_is_nan(signaling) .or. ieee_is_finite(signaling) .or. ieee_is_normal(signaling)) error stop 1
  if (.not. ieee_unordered(nan, zero) .or. nan == zero) error stop 2
  if (.not. ieee_is_nan(mod(nan, 2d0)) .or. mod(large, infinity) /= large) error stop 3
  if (.not. ieee_is_nan(ieee_next_after(zero, nan)) .or. ieee_max_num(nan, large) /= large) error stop 4

  z = cmplx(large, large, 8)
  if (abs(z) < large .or. z / z /= 1) error stop 5
  if (.not. ieee_is_nan(abs(cmplx(nan, zero, 8)))) error stop 6

  x = infinity
  if (any(anint(x) /= infinity) .or. any(aint(x) /= infinity)) error stop 7
  x = large
  if (.not. ieee_is_finite(norm2(x)) .or. norm2(x * zero) /= 0) error stop 8
  if ((-infinity)**0.5d0 /= infinity) error stop 9

  ! The kernel of MATMUL works on whole tiles, which these extents do not fill.
  a = 1
  b = 1
  a(37, 41) = infinity
  b(40, 35) = infinity
  c = matmul(a, b)
  if (c(1, 1) /= 41 .or. c(37, 1) /= infinity .or. c(1, 35) /= infinity) error stop 10
end program
