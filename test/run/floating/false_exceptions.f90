! RUN: %run_program %S/Inputs/false_exceptions.f90 -ffpe-trap=invalid,zero,overflow
! RUN: %rflang -Os %s %S/Inputs/false_exceptions.f90 -ffpe-trap=invalid,zero,overflow -o small && ./small
! An operation that the program skips signals nothing, and nor do the spare lanes of a vector.
program false_exceptions
  use, intrinsic :: ieee_arithmetic
  implicit none
  integer, parameter :: n = 99
  real(8) :: x(n), y(n), total
  real :: pair(2), triple(3), single(n)
  complex :: z(2)
  integer :: whole(n), i
  logical :: wanted(n)
  real(8), external :: sum_of_inverses, inverse_or_zero, sum_and_product

  wanted = [(mod(i, 3) /= 0, i = 1, n)]
  x = merge(4, 0, wanted)
  call guarded_quotients(n, x, y)
  if (sum(y) /= 33) error stop 1
  if (sum_of_inverses(n, x) /= 16.5) error stop 2
  call masked_logarithms(n, x, y)
  if (abs(sum(y) - 66 * log(4d0)) > 1d-10) error stop 3

  x = merge(4, -1, wanted)
  call guarded_roots(n, x, y)
  if (sum(y) /= 132) error stop 4

  x = merge(4d0, huge(1d0), wanted)
  call guarded_conversions(n, wanted, x, single, whole)
  if (sum(single) /= 66 * 16 .or. sum(whole) /= 66 * 4) error stop 5

  x = merge(4d0, ieee_value(1d0, ieee_signaling_nan), wanted)
  call masked_largest(n, wanted, x, total)
  if (total /= 4) error stop 6

  y = 1
  call invariant_quotient(n, 0d0, y)
  call invariant_quotient(0, 0d0, y)
  if (any(y /= 1) .or. inverse_or_zero(0d0) /= 0) error stop 7

  pair = [3, 4]
  triple = [2, 3, 6]
  call normalise(pair, triple)
  if (abs(pair(1) - 0.6) > 1e-6 .or. abs(triple(1) - 2 / 7.0) > 1e-6) error stop 8

  ! Only the sum of the first parts, and the difference of the second, are finite.
  z = [cmplx(huge(1.0), huge(1.0)), cmplx(-huge(1.0), huge(1.0))]
  call sum_and_difference(z)
  if (z(1) /= 0) error stop 9

  ! In any other order than that of the elements, these sums overflow.
  x = [(huge(1d0) * (-1)**i, i = 1, n)]
  y = 1
  if (sum_and_product(n - 1, x, y) /= 0) error stop 10

  ! A value that is only copied takes part in no operation.
  single(:4) = [1.0, ieee_value(1.0, ieee_signaling_nan), 1.0, 1.0]
  call scale_all_but_second(single(:4), single(5:8))
  if (sum(single([5, 7, 8])) /= 10 .or. ieee_class(single(6)) /= ieee_signaling_nan) error stop 11

  call repeated_roots([4d0, -1d0, 9d0], y)
  if (any(y(:3) /= [6, 0, 9])) error stop 12
end program
