! REQUIRES: libomp
! RUN: %run_program -fopenmp
! The distance between the limits of a loop may not fit their kind.
program main
  implicit none
  integer(8), volatile :: top = huge(1_8)
  integer(8) :: i
  integer(1) :: small
  integer :: n, j

  n = 0
  !$omp parallel do reduction(+:n) collapse(2) num_threads(3)
  do i = -top, top - 1, top / 2
    do j = 1, 2
      n = n + 1
    end do
  end do
  if (n /= 10) error stop 1
  !$omp parallel do reduction(+:n) schedule(dynamic)
  do i = top, -top
    n = n + 1
  end do
  if (n /= 10) error stop 2

  n = 0
  !$omp tile sizes(8)
  do small = -100_1, 100_1, 20_1
    n = n + 1
  end do
  if (n /= 11) error stop 3
  !$omp parallel do reduction(+:n)
  !$omp tile sizes(4)
  do i = -top, top - 1, top / 2
    n = n + 1
  end do
  if (n /= 16) error stop 4
end program
