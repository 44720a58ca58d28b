! RUN: %rflang -O2 -fwrapv %s -o program && ./program
! A sum that ends the body of a loop looks like the step of a DO variable, but it may wrap.
subroutine count_up(values, x, n, first)
  implicit none
  integer :: n, k, first, i, j
  integer(8) :: values(n)
  real :: x(2, n)
  k = first
  do i = 1, n
    do j = 1, 2
      x(j, i) = x(j, i) + 1
    end do
    if (x(1, i) > 0) values(i) = k
    k = k + 1000000000
  end do
end subroutine

program wrapping_counter
  integer, volatile :: n = 4
  integer(8) :: values(4)
  real :: x(2, 4) = 0
  call count_up(values, x, n, n - 3)
  if (values(4) /= -1294967295) error stop
end program
