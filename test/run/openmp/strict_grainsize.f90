! RUN: %run_program -fopenmp
! REQUIRES: libomp
program main
  implicit none
  integer :: place(10), count, i
  count = 0
  !$omp taskloop grainsize(strict: 4) firstprivate(count) shared(place)
  do i = 1, 10
    count = count + 1
    place(i) = count
  end do
  if (any(place /= [1, 2, 3, 4, 1, 2, 3, 4, 1, 2])) error stop 1
  !$omp taskloop num_tasks(strict: 4) firstprivate(count) shared(place)
  do i = 1, 10
    count = count + 1
    place(i) = count
  end do
  if (any(place /= [1, 2, 3, 1, 2, 3, 1, 2, 1, 2])) error stop 2
end program
