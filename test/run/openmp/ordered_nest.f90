! REQUIRES: libomp
! RUN: %run_program -fopenmp
! The nest has a statement between its loops, so an outer iteration has several ordered regions.
program ordered_nest
  implicit none
  integer :: seen(60), next, start, i, j
  next = 0
  !$omp parallel do collapse(2) ordered schedule(dynamic) private(start) num_threads(3)
  do i = 1, 20
    start = 3 * (i - 1)
    do j = 1, 3
      !$omp ordered
      next = next + 1
      seen(next) = start + j
      !$omp end ordered
    end do
  end do
  if (any(seen /= [(i, i = 1, 60)])) error stop 1
end program
