! RUN: %run_program
! Extremes that are found in any order, remainders that avoid the library, and products of small matrices.
program extremes
  use ieee_arithmetic
  implicit none
  integer, volatile :: n = 70
  real(8), volatile :: dividends(11) = [0d0, -0d0, 0.75d0, -6d0, 7d0, -7.5d0, 2d0**53 + 2, 2d0**63, -1d30, 9d18, 6d0]
  real(8), volatile :: divisors(6) = [0.5d0, 1d0, -3d0, 2.5d0, 2147483647d0, 2d0**62]
  real(8), allocatable :: x(:)
  real(8) :: nan, infinity
  integer :: i, j, k, m
  nan = ieee_value(nan, ieee_quiet_nan)
  infinity = ieee_value(nan, ieee_positive_inf)
  do k = 1, n
    x = [(mod(i*i, 37) - 50d0, i = 1, n)]
    x(k) = -1
    if (largest(x) /= -1) error stop 1
    x(1 + mod(k, n)) = nan
    if (greatest(x) /= -1 .or. least(-x) /= 1) error stop 2
    if (skipping(x) /= -1) error stop 3
    x = nan
    if (.not. ieee_is_nan(greatest(x))) error stop 4
    x(k) = -infinity
    if (greatest(x) /= -infinity .or. least(x) /= -infinity) error stop 5
    x(k) = -huge(x)
    if (greatest(x) /= -huge(x)) error stop 6
  end do
  if (greatest(x(:0)) /= -huge(x)) error stop 7

  ! The output at -O0 is that of the library.
  do i = 1, size(dividends)
    print '(*(z17))', (mod(dividends(i), divisors(j)), mod(real(dividends(i)), real(divisors(j))), j = 1, size(divisors))
  end do
  if (mod(dividends(5), infinity) /= 7 .or. .not. ieee_is_nan(mod(infinity, divisors(2)))) error stop 8

  do i = 2, 4
    do j = 2, 4
      do k = 1, 4
        call multiply(reshape([(1d0*m, m = 1, 64)], [8, 8]), i, j, k)
      end do
    end do
  end do
  call multiply_in_panels(n - 50, 5*n + 51)
contains
  ! The value reads all of its variable.
  subroutine multiply_in_panels(rows, columns)
    integer :: rows, columns, i, j
    real(8), allocatable :: a(:, :), b(:, :), before(:, :)
    a = reshape([(mod(i, 7), i = 1, rows*rows)], [rows, rows])
    b = reshape([(mod(i, 11), i = 1, rows*columns)], [rows, columns])
    before = b
    b = b - matmul(a, b(:, columns:1:-1))
    do j = 1, columns
      do i = 1, rows
        if (b(i, j) /= before(i, j) - sum(a(i, :)*before(:, columns + 1 - j))) error stop 12
      end do
    end do
  end subroutine

  real(8) function greatest(x)
    real(8) :: x(:)
    greatest = maxval(x)
  end function

  real(8) function least(x)
    real(8) :: x(:)
    least = minval(x)
  end function

  real(8) function largest(x)
    real(8) :: x(:)
    integer :: i
    largest = -1000
    do i = 1, size(x)
      largest = max(largest, x(i))
    end do
  end function

  ! What is spelled out must pass over a NaN.
  real(8) function skipping(x)
    real(8) :: x(:)
    integer :: i
    skipping = -1000
    do i = 1, size(x)
      if (x(i) > skipping) skipping = x(i)
    end do
  end function

  subroutine multiply(a, rows, inner, columns)
    real(8) :: a(:, :)
    integer :: rows, inner, columns, i, j
    real(8) :: c(rows, columns)
    c = matmul(a(:2*rows:2, :inner), transpose(a(:columns, 3:inner + 2)))
    do j = 1, columns
      do i = 1, rows
        if (c(i, j) /= sum(a(2*i - 1, :inner)*a(j, 3:inner + 2))) error stop 9
      end do
    end do
    if (any(matmul(a(:2*rows:2, :inner), a(1, 3:inner + 2)) /= c(:, 1))) error stop 10
    if (any(matmul(a(1, :inner), transpose(a(:columns, 3:inner + 2))) /= c(1, :))) error stop 11
  end subroutine
end program
