! Each thread has its own stream of random numbers, and keeps to a seed that it has set.
! REQUIRES: libomp
! RUN: env OMP_WAIT_POLICY=passive %run_program -fopenmp
program main
  use omp_lib
  implicit none
  integer, parameter :: threads = 4, count = 100
  real(8) :: drawn(count, 0:threads - 1), alone(count)
  integer :: thread, i

  !$omp parallel num_threads(threads)
  call random_number(drawn(:, omp_get_thread_num()))
  !$omp end parallel
  do thread = 1, threads - 1
    do i = 1, count
      if (any(drawn(:, :thread - 1) == drawn(i, thread))) error stop 1
    end do
  end do

  !$omp parallel num_threads(threads)
  call seed(omp_get_thread_num())
  !$omp barrier
  call random_number(drawn(:, omp_get_thread_num()))
  !$omp end parallel
  do thread = 0, threads - 1
    call seed(thread)
    call random_number(alone)
    if (any(alone /= drawn(:, thread))) error stop 2
  end do

contains

  subroutine seed(value)
    integer, intent(in) :: value
    integer :: n
    call random_seed(size=n)
    call random_seed(put=spread(value, 1, n))
  end subroutine
end program
