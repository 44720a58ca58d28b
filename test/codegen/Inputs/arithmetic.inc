real(k), parameter :: tolerance = 16 * epsilon(1.0_k)
complex(k), parameter :: one = (1, 0)
real(k), volatile :: x, y
complex(k), volatile :: z, w
integer, volatile :: n
integer(8), volatile :: long

z = (3, 4)
w = (1, -2)
if (z * w /= (11, -2) .or. z / w /= (-1, 2) .or. abs(z) /= 5) error stop 1
w = (-4, 2)
if (abs(z / w - (-0.2_k, -1.1_k)) > tolerance) error stop 2

! The squares of these overflow or underflow, but the results do not.
z = cmplx(huge(x) / 2, huge(x) / 2, k)
w = cmplx(huge(x) / 2, -huge(x) / 2, k)
if (abs(z / w - (0, 1)) > tolerance .or. abs(z) > huge(x)) error stop 3
z = cmplx(3 * tiny(x), 4 * tiny(x), k)
w = cmplx(tiny(x), -2 * tiny(x), k)
if (abs(z / w - (-1, 2)) > tolerance .or. abs(z) /= 5 * tiny(x)) error stop 4

x = -2
z = (1, 1)
do i = -9, 9
  n = i
  long = i
  if (x**n /= (1 - 2 * modulo(i, 2)) * scale(1.0_k, i) .or. x**long /= x**n) error stop 5
  if (z**(4 * n) /= (-4.0_k)**n) error stop 6
end do
if (x**0 /= 1 .or. x**5 /= -32 .or. x**(-2) /= 0.25 .or. z**3 /= (-2, 2) .or. z**(-2) /= (0, -0.5)) error stop 7
x = -1
long = -huge(long)
if (x**long /= -1 .or. x**(long - 1) /= 1) error stop 8

x = 0.625_k
y = -7.5_k
if (abs(log(exp(x)) - x) > tolerance .or. abs(log10(10**x) - x) > tolerance) error stop 9
if (abs(asin(sin(x)) + acos(cos(x)) + atan(tan(x)) - 3 * x) > tolerance) error stop 10
if (abs(asinh(sinh(x)) + acosh(cosh(x)) + atanh(tanh(x)) - 3 * x) > tolerance) error stop 11
if (abs(erf(x) + erfc(x) - 1) > tolerance .or. abs(log(gamma(x)) - log_gamma(x)) > tolerance) error stop 12
if (abs(bessel_j0(x) + bessel_jn(2, x) - 2 / x * bessel_j1(x)) > tolerance) error stop 13
if (abs(bessel_y0(x) + bessel_yn(2, x) - 2 / x * bessel_y1(x)) > 4 * tolerance) error stop 14
if (aint(y) /= -7 .or. anint(y) /= -8 .or. mod(y, 2.0_k) /= -1.5 .or. sign(x, y) /= -x) error stop 15
if (abs(hypot(x, y) * sin(atan2(x, y)) - x) > 4 * tolerance .or. abs(sqrt(x)**2 - x) > tolerance) error stop 16

z = (0.5_k, -0.25_k)
if (abs(sqrt(z)**2 - z) > tolerance .or. abs(exp(log(z)) - z) > tolerance .or. abs(z**(2 * one) - z * z) > tolerance) error stop 17
if (abs(asin(sin(z)) + acos(cos(z)) + atan(tan(z)) - 3 * z) > tolerance) error stop 18
if (abs(asinh(sinh(z)) + acosh(cosh(z)) + atanh(tanh(z)) - 3 * z) > tolerance) error stop 19
