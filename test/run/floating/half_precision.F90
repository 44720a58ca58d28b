! real(2) and real(3): the program agrees with folding, and with double precision rounded once.
! RUN: %run_program -DK=2
! RUN: %run_program -DK=3
#define SAME(FOLDED, COMPUTED) call same(real(FOLDED, K), real(COMPUTED, K), __LINE__)
#define CLOSE(F) call close(F(real(c, 8)), F(x), __LINE__)
use ieee_arithmetic
implicit none
real(K), parameter :: c = 0.7, d = -2.5, one = 1
real(K), volatile :: x = c, y = d, unit = one
real(8), volatile :: wide
complex(K), volatile :: z
real(K) :: list(4), square(2, 2), back
character(40) :: line
integer, volatile :: n = 3
integer :: bits

if (storage_size(x) /= 16 .or. storage_size(z) /= 32 .or. kind(x + 1) /= K .or. kind(x + 1.0) /= 4) error stop 1
if (selected_real_kind(2) /= 4 .or. kind(1.0_2 + 1.0_3) /= 2 .or. digits(x) /= merge(11, 8, K == 2)) error stop 2
SAME(c + d, x + y)
SAME(c * d - c, x * y - x)
SAME(-c / d, -x / y)
SAME(c**3, x**n)
SAME(dot_product([c, d], [one, one]), x + y)
SAME(transfer(transfer(c, 0_2), c), x)
SAME(-3, ieee_int(y, ieee_down))
SAME(abs(d) * n, abs(y) * n)
SAME(max(c, d) + min(c, d), max(x, y) + min(x, y))
SAME(mod(d, c), mod(y, x))
SAME(modulo(d, c), modulo(y, x))
SAME(sign(c, d) + dim(c, d), sign(x, y) + dim(x, y))
SAME(anint(d) + aint(d), anint(y) + aint(y))
SAME(nint(d) + floor(d) + ceiling(d) + int(d), nint(y) + floor(y) + ceiling(y) + int(y))
SAME(spacing(d), spacing(y))
SAME(rrspacing(d), rrspacing(y))
SAME(fraction(d) + exponent(d), fraction(y) + exponent(y))
SAME(scale(c, 3) + set_exponent(c, 3), scale(x, n) + set_exponent(x, n))
SAME(nearest(c, d), nearest(x, y))
SAME(nearest(d, d), nearest(y, y))
SAME(nearest(c - c, c), nearest(x - x, x))
SAME(ieee_next_after(d, c), ieee_next_after(y, x))
SAME(ieee_next_down(c), ieee_next_down(x))
CLOSE(sqrt)
CLOSE(exp)
CLOSE(log)
CLOSE(sin)
CLOSE(atan)
CLOSE(gamma)
CLOSE(erfc_scaled)
CLOSE(sind)
CLOSE(acosd)
CLOSE(cospi)
CLOSE(atanpi)
CLOSE(bessel_j1)
call close(erfc_scaled(8d0), erfc_scaled(8 * unit), __LINE__)
call close(sin(real(c, 8)), sin(c), __LINE__)

! Just above a tie, which rounding by way of single precision would miss.
wide = 1 + real(epsilon(x), 8) / 2 + 1d-12
SAME(one + epsilon(x), wide)
wide = 1d300
if (ieee_is_finite(real(wide, K)) .or. .not. ieee_is_nan(real(ieee_value(wide, ieee_quiet_nan), K))) error stop 3
if (ieee_class(tiny(x) * x) /= ieee_positive_subnormal .or. out_of_range(y, 1_1) .or. .not. out_of_range(wide, x)) error stop 4
if (out_of_range(y, 1) .or. (out_of_range(30000 * n, x) .neqv. K == 2) .or. out_of_range(20000 * n, x)) error stop 10
if (out_of_range(huge(x) * unit, 1.0_2) .neqv. K == 3) error stop 11

z = cmplx(x, y, K)
z = z * conjg(z) / 2
call close(real(c, 8)**2 / 2 + 3.125d0, z%re, __LINE__)
list = [3 * unit, 4 * unit, x - x, y]
square = reshape(list, [2, 2])
SAME(4.5, sum(list))
SAME(5, norm2(list(:3)))
SAME(2, maxloc(list, 1))
SAME(d, minval(list))
SAME(17.25, sum(matmul(square, square)))
SAME(d, halved(2 * y))
call random_number(list)
if (any(list < 0 .or. list >= 1)) error stop 5

do bits = -32768, 32767, 7
  x = transfer(int(bits, 2), x)
  if (.not. ieee_is_finite(x)) cycle
  write (line, *) x
  read (line, *) back
  if (back /= x) error stop 6
end do
write (line, '(f6.2)') y
if (line /= ' -2.50') error stop 7
contains
  real(K) function halved(value)
    real(K), value :: value
    halved = value / 2
  end function
  subroutine same(expected, found, line)
    real(K), intent(in) :: expected, found
    integer, intent(in) :: line
    if (expected /= found) print *, line, expected, found
    if (expected /= found) error stop 8
  end subroutine
  subroutine close(expected, found, line)
    real(8), intent(in) :: expected
    real(K), intent(in) :: found
    integer, intent(in) :: line
    if (abs(found - expected) <= spacing(found)) return
    print *, line, expected, found
    error stop 9
  end subroutine
end
