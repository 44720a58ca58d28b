! RUN: %run_program
! The mathematical functions, against identities and tabulated values.
program mathematics
  implicit none
  real(8), parameter :: pi = 3.141592653589793238d0
  real(8), volatile :: x
  real(16), volatile :: q
  complex(8), volatile :: z
  integer, volatile :: n

  x = 0.5d0
  call check(1, [asin(sin(x)), acos(cos(x)), atan(tan(x)), log(exp(x)), sqrt(x*x), log10(10**x)], x)
  call check(2, [asinh(sinh(x)), acosh(cosh(x)), atanh(tanh(x)), hypot(0.6d0*x, 0.8d0*x), (erf(x) + erfc(x))/2], x)
  call check(3, [atan2(x, x)*4, gamma(x)**2, exp(2*log_gamma(x))], pi)
  call check(4, [asind(x), acosd(x)/2, atand(2*x)/1.5d0, atan2d(x, x)/1.5d0], 30d0)
  call check(5, [asinpi(x)*6, acospi(x)*3, atanpi(2*x)*4, atan2pi(x, -x)/0.75d0], 1d0)
  call check(6, [erfc_scaled(x)], exp(x*x)*erfc(x))
  call check(7, [erfc_scaled(200*x)], 0.005641613782989433d0)
  call check(8, [bessel_jn(0, x), bessel_j0(x)], 0.9384698072408129d0)
  call check(9, [(bessel_j1(x)*bessel_y0(x) - bessel_j0(x)*bessel_y1(x))*x/2], 1/pi)
  n = 3
  call check(10, bessel_jn(1, n, x)/bessel_jn([1, 2, 3], x), 1d0)
  call check(11, bessel_yn(1, n, x)/bessel_yn([1, 2, 3], x), 1d0)

  ! Arguments in degrees and half-turns are reduced exactly.
  x = 360d0*2**30
  if (sind(x + 180) /= 0 .or. cosd(x + 90) /= 0 .or. sind(x + 30) /= 0.5d0 .or. cosd(x - 60) /= 0.5d0) error stop 12
  if (tand(x + 45) /= 1 .or. tand(-x - 45) /= -1 .or. sind(-x - 90) /= -1) error stop 13
  if (sinpi(x + 1) /= 0 .or. cospi(x + 1) /= -1 .or. cospi(x + 0.5d0) /= 0 .or. tanpi(x + 0.75d0) /= -1) error stop 14
  x = 200
  call check(15, [sind(x)/sin(x*pi/180), cosd(x)/cos(x*pi/180), tand(x)/tan(x*pi/180)], 1d0)

  z = (0.3d0, 0.4d0)
  call check(16, abs([log(exp(z)), sqrt(z*z), asin(sin(z)), acos(cos(z)), atan(tan(z))] - z) + 1, 1d0)
  call check(17, abs([asinh(sinh(z)), acosh(cosh(z)), atanh(tanh(z))] - z) + 1, 1d0)

  q = 2
  if (abs(exp(log(sqrt(q))*2) - q) > 1e-32_16) error stop 18
  if (abs(erfc_scaled(q*8)/(exp(q*q*64)*erfc(q*8)) - 1) > 1e-30_16) error stop 19
contains
  subroutine check(code, values, expected)
    integer, intent(in) :: code
    real(8), intent(in) :: values(:), expected
    if (.not. all(abs(values - expected) <= 1d-14*abs(expected))) error stop code
  end subroutine
end program
