! REQUIRES: libomptarget
! RUN: %rflang %offload -O0 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: %rflang %offload -O2 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! The host runs the same procedure, which gives the expected values.
module work
  implicit none
contains
  subroutine compute(n, m, out)
    integer, intent(in) :: n, m(n, n)
    integer, intent(out) :: out(n, 8)
    integer :: square(n, n), i
    integer, allocatable :: kept(:)
    out = 0
    square = matmul(m, transpose(m))
    out(:, 1) = sum(square, dim=1)
    out(:, 2) = m(:, 1)
    out(:, 2) = out(n:1:-1, 2) + cshift(out(:, 2), 1)
    where (m(2, :) > 3) out(:, 3) = maxloc(m, dim=2)
    kept = pack(m, m > 2)
    out(:, 4) = kept(:n) + size(kept)
    out([(i, i = n, 1, -1)], 5) = eoshift(m(3, :), 2, -1)
    out(:, 6) = squares(m(:, 2)) + dot_product(m(1, :), m(:, 1))
    call accumulate(n, square(2, :))
    out(:, 7) = square(2, :)
    out(:, 8) = count(reshape(m, [n, n], order=[2, 1]) > spread(m(:, 1), 2, n), dim=1)
  end subroutine

  function squares(x)
    integer, intent(in) :: x(:)
    integer :: squares(size(x))
    squares = x**2
  end function

  subroutine accumulate(n, x)
    integer :: n, x(n), i
    do i = 2, n
      x(i) = x(i) + x(i - 1)
    end do
  end subroutine
end module

program main
  use work
  implicit none
  integer :: m(5, 5, 3), expected(5, 8), actual(5, 8, 3), i
  m = reshape([(mod(7 * i, 11), i = 1, size(m))], shape(m))
  !$omp target teams distribute parallel do map(from: actual)
  do i = 1, 3
    call compute(5, m(:, :, i), actual(:, :, i))
  end do
  do i = 1, 3
    call compute(5, m(:, :, i), expected)
    if (any(actual(:, :, i) /= expected)) error stop 1
  end do
end program
