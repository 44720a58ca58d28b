! RUN: %run_program
! A vectorised loop of real powers agrees with single ones, special bases included.
program vector_powers
  implicit none
  real(8) :: x(1000), y(1000), z(1000)
  real(8), volatile :: base
  integer :: i
  x = [(0.37d0*(i - 1), i = 1, size(x))]
  y = [(0.04d0*i, i = 1, size(y))]
  x(21) = -2; y(21) = 3
  call raise(x, y, z)
  do i = 1, size(x)
    base = x(i)
    if (abs(z(i) - base**y(i)) > 4*spacing(z(i))) error stop 1
  end do
contains
  subroutine raise(x, y, z)
    real(8), intent(in) :: x(:), y(:)
    real(8), intent(out) :: z(:)
    z = x**y
  end subroutine
end program
