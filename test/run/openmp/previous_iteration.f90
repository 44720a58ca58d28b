! OMP_CUR_ITERATION - 1 is the iteration before, whatever the steps, and across the loops of a nest.
! REQUIRES: libomp
! RUN: %run_program -fopenmp
program previous_iteration
  implicit none
  integer :: order(60), count, i, j
  count = 0
  !$omp parallel do ordered(2) collapse(2) schedule(static, 1) num_threads(4)
  do i = 20, 1, -2
    do j = 3, 18, 3
      !$omp ordered doacross(sink: omp_cur_iteration - 1)
      count = count + 1
      order(count) = 100*i + j
      !$omp ordered doacross(source: omp_cur_iteration)
    end do
  end do
  if (any(order /= [((100*i + j, j=3, 18, 3), i=20, 1, -2)])) error stop
end program
