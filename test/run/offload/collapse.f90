! REQUIRES: libomptarget
! RUN: %rflang %offload -O0 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: %rflang %offload -O2 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
program main
  implicit none
  integer :: a(7, -2:8, 3), expected(7, -2:8, 3), square(9, 9), i, j, k, n
  a = 0
  expected = 0
  do k = 3, 1, -1
    do j = -2, 8, 3
      expected(:, j, k) = [(i + 10 * j + 1000 * k, i = 1, 7)]
    end do
  end do
  !$omp target teams distribute parallel do collapse(3) num_teams(5) thread_limit(4)
  do k = 3, 1, -1
    do j = -2, 8, 3
      do i = 1, 7
        a(i, j, k) = a(i, j, k) + i + 10 * j + 1000 * k
      end do
    end do
  end do
  if (any(a /= expected)) error stop 1

  ! An empty loop empties the nest.
  do n = -1, 1
    square = 0
    !$omp target teams loop collapse(2)
    do j = 1, 9
      do i = 1, 9 * n
        square(i, j) = square(i, j) + 1
      end do
    end do
    if (any(square /= max(n, 0))) error stop 2
  end do

  square = 0
  !$omp target teams distribute parallel do collapse(2) num_teams(2) thread_limit(4)
  do j = 1, 9
    do i = 1, j
      square(i, j) = square(i, j) + 1
    end do
  end do
  do j = 1, 9
    if (any(square(:j, j) /= 1) .or. any(square(j + 1:, j) /= 0)) error stop 3
  end do
end program
