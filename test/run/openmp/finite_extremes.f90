! REQUIRES: libomp
! RUN: %run_program -fopenmp -ffast-math
! Where the optimiser may assume that there is no infinity, a reduction does not start from one.
program main
  implicit none
  real :: low
  integer :: i
  low = 0
  !$omp parallel reduction(min: low) num_threads(2)
  if (transfer(low, i) /= transfer(huge(low), i)) error stop 1
  low = -1
  !$omp end parallel
  if (low /= -1) error stop 2
end program
