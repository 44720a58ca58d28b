! RUN: %run_program
! RUN: %rflang -O3 -march=native %s && ./a.out
! A nest over whole arrays becomes one loop, unless a pass has put another loop in the place of its inner one.
module kernels
  implicit none
contains
  real(8) function distributed(m, x)
    integer, intent(in) :: m
    real, intent(in) :: x(9, m)
    distributed = sum(x + sin(dble(x)))
  end function
end module

program short_columns
  use kernels
  implicit none
  integer, volatile :: m = 13
  real :: x(9, 13)
  real(8), volatile :: expected
  integer :: i, j
  expected = 0
  do j = 1, 13
    do i = 1, 9
      x(i, j) = i + j / 16.0
      expected = expected + (x(i, j) + sin(dble(x(i, j))))
    end do
  end do
  if (abs(distributed(m, x) - expected) > 1d-9) error stop 1
end program
