subroutine guarded_quotients(n, x, y)
  real(8) :: x(n), y(n)
  do i = 1, n
    if (x(i) /= 0) then
      y(i) = 2 / x(i)
    else
      y(i) = 0
    end if
  end do
end subroutine

real(8) function sum_of_inverses(n, x)
  real(8) :: x(n)
  sum_of_inverses = sum(1 / x, mask=x /= 0)
end function

subroutine masked_logarithms(n, x, y)
  real(8) :: x(n), y(n)
  where (x > 0)
    y = log(x)
  elsewhere
    y = 0
  end where
end subroutine

subroutine guarded_roots(n, x, y)
  real(8) :: x(n), y(n)
  do i = 1, n
    y(i) = 0
    if (x(i) >= 0) y(i) = sqrt(x(i))
  end do
end subroutine

subroutine guarded_conversions(n, wanted, x, single, whole)
  logical :: wanted(n)
  real(8) :: x(n)
  real :: single(n)
  integer :: whole(n)
  do i = 1, n
    single(i) = 0
    whole(i) = 0
    if (wanted(i)) then
      single(i) = real(x(i) * x(i))
      whole(i) = int(x(i))
    end if
  end do
end subroutine

subroutine masked_largest(n, wanted, x, largest)
  logical :: wanted(n)
  real(8) :: x(n), largest
  largest = maxval(x, mask=wanted)
end subroutine

subroutine invariant_quotient(n, divisor, y)
  real(8) :: divisor, y(n)
  do i = 1, n
    if (y(i) > 1) y(i) = y(i) * (1 / divisor)
  end do
end subroutine

real(8) function inverse_or_zero(x)
  real(8) :: x
  inverse_or_zero = 0
  if (x /= 0) inverse_or_zero = 1 / x
end function

subroutine normalise(pair, triple)
  real :: pair(2), triple(3)
  pair = pair / sqrt(sum(pair**2))
  triple = triple / sqrt(sum(triple**2))
end subroutine

subroutine sum_and_difference(z)
  complex :: z(2)
  z(1) = cmplx(z(1)%re + z(2)%re, z(1)%im - z(2)%im)
end subroutine

real(8) function sum_and_product(n, x, y)
  real(8) :: x(n), y(n)
  sum_and_product = abs(sum(x)) + abs(dot_product(x, y))
end function

subroutine scale_all_but_second(x, y)
  real, intent(in) :: x(4)
  real, intent(out) :: y(4)
  y = [2 * x(1), x(2), 3 * x(3), 5 * x(4)]
end subroutine

subroutine repeated_roots(x, y)
  real(8), intent(in) :: x(3)
  real(8), intent(out) :: y(3)
  real(8) :: total
  do i = 1, 3
    total = 0
    do j = 1, 3
      if (.not. (x(i) >= 0)) exit
      total = total + sqrt(x(i))
    end do
    y(i) = total
  end do
end subroutine
