! RUN: %run_program
! ABS is safe at both ends of the range, and division by a real gives what complex division does.
program complex_arithmetic
  use ieee_arithmetic
  implicit none
  real(8), volatile :: x, parts(5) = [0d0, -0d0, 3d0, -6d0, 1d300], divisors(3) = [2d0, -4d0, 0.5d0**20]
  complex(8), volatile :: z, w
  integer :: i, j, k
  do i = -1072, 1021
    x = scale(1d0, i)
    if (abs(cmplx(3*x, -4*x, 8)) /= 5*x) error stop 1
    if (abs(cmplx(0, x, 8)) /= x) error stop 2
  end do
  z = cmplx(huge(x), tiny(x), 8)
  if (abs(z) /= huge(x)) error stop 3
  z = cmplx(1, ieee_value(x, ieee_negative_inf), 8)
  if (abs(z) <= huge(x)) error stop 4
  z = cmplx(ieee_value(x, ieee_quiet_nan), 1, 8)
  if (.not. ieee_is_nan(abs(z))) error stop 5
  do i = 1, size(parts)
    do j = 1, size(parts)
      do k = 1, size(divisors)
        z = cmplx(parts(i), parts(j), 8)
        w = divisors(k)
        if (any(transfer(z/divisors(k), [0_8]) /= transfer(z/w, [0_8]))) error stop 6
      end do
      if (z/2 /= z*0.5d0) error stop 7
    end do
  end do
end program
