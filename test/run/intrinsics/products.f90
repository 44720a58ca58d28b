! RUN: %run_program
! MATMUL and DOT_PRODUCT, at sizes on both sides of the switch to the blocked kernel.
program products
  implicit none
  integer :: a(2, 3), n
  complex :: z(2)
  logical :: paths(2, 2)

  a = reshape([1, 2, 3, 4, 5, 6], [2, 3])
  if (dot_product(a(1, :), a(2, :)) /= 44 .or. dot_product(a(:, 1), [0.5, 0.25]) /= 1) error stop 1
  z = [(0, 1), (2, 1)]
  if (dot_product(z, z) /= 6 .or. dot_product(z, a(:, 1)) /= (4, -3)) error stop 2
  if (.not. dot_product(a(1, :) > 2, a(2, :) < 5) .or. dot_product(a(1, :) > 4, a(2, :) < 5)) error stop 3
  if (any(matmul(a, [1, 0, 2]) /= [11, 14]) .or. any(matmul([1.0, -2.0], a) /= [-3, -5, -7])) error stop 4
  if (any(matmul(a, transpose(a)) /= reshape([35, 44, 44, 56], [2, 2]))) error stop 5
  a(:, 1:2) = matmul(a(:, 1:2), a(:, 2:3))
  if (any(a /= reshape([15, 22, 23, 34, 5, 6], [2, 3]))) error stop 6
  if (any(matmul(a(:, 1:0), transpose(a(:, 1:0))) /= 0)) error stop 7
  paths = reshape([.false., .true., .true., .false.], [2, 2])
  if (any(matmul(paths, paths) .eqv. paths)) error stop 8
  do n = 1, 70, 17
    call compare_with_loops(n, n + 3, 2*n)
  end do
contains
  subroutine compare_with_loops(m, k, n)
    integer, intent(in) :: m, k, n
    real(8) :: left(m, k), right(k, n), expected(m, n)
    integer :: i, j
    left = reshape([(mod(i*7, 11) - 5, i = 1, m*k)], [m, k])
    right = reshape([(mod(i*5, 13) - 6, i = 1, k*n)], [k, n])
    do concurrent (i = 1:m, j = 1:n)
      expected(i, j) = sum(left(i, :)*right(:, j))
    end do
    if (any(matmul(left, right) /= expected)) error stop 9
    if (any(matmul(transpose(right), transpose(left)) /= transpose(expected))) error stop 10
    if (any(matmul(left(m:1:-1, k:1:-1), real(right(k:1:-1, :))) /= expected(m:1:-1, :))) error stop 11
    if (any(matmul(left*(0, 1), right*(1, 1)) /= expected*(-1, 1))) error stop 12
    if (any(matmul(int(left), int(right)) /= expected)) error stop 13
  end subroutine
end program
