! REQUIRES: libomptarget
! RUN: %rflang %offload -O2 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! The number of iterations is settled before the first, on the host and on a device.
program growing_limit
  implicit none
  integer :: n, i
  n = 1000
  !$omp parallel do num_threads(8)
  do i = 1, n
    !$omp atomic
    n = n + 1
  end do
  if (n /= 2000) error stop 1
  !$omp target teams distribute parallel do map(n)
  do i = 1, n
    !$omp atomic
    n = n + 1
  end do
  if (n /= 4000) error stop 2
end program
