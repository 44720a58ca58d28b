! REQUIRES: libomp
! RUN: %run_program -fopenmp
program huge_chunk
  implicit none
  integer :: total, i
  total = 0
  !$omp parallel do num_threads(2) reduction(+: total) schedule(static, huge(1_8))
  do i = 1, 10
    total = total + i
  end do
  if (total /= 55) error stop 1
end program
