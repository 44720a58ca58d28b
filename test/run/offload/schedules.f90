! REQUIRES: libomptarget
! RUN: %rflang %offload -O0 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: %rflang %offload -O2 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
program main
  use omp_lib
  implicit none
  integer, parameter :: n = 53
  integer :: team(0:n - 1), thread(0:n - 1), runs(n), order(n), i, next

  !$omp target parallel do num_threads(4) schedule(static, 3)
  do i = 0, n - 1
    thread(i) = omp_get_thread_num()
  end do
  if (any(thread /= [(mod(i / 3, 4), i = 0, n - 1)])) error stop 1

  ! Without a chunk, each thread has one run of iterations.
  !$omp target parallel do num_threads(4) schedule(static)
  do i = 0, n - 1
    thread(i) = omp_get_thread_num()
  end do
  if (any(thread(1:) < thread(:n - 2)) .or. thread(0) /= 0 .or. thread(n - 1) /= 3) error stop 2

  !$omp target teams distribute parallel do num_teams(3) num_threads(2) dist_schedule(static, 8) schedule(static, 2)
  do i = 0, n - 1
    team(i) = omp_get_team_num()
    thread(i) = omp_get_thread_num()
  end do
  if (any(team /= [(mod(i / 8, 3), i = 0, n - 1)])) error stop 3
  if (any(thread /= [(mod(i / 2, 2), i = 0, n - 1)])) error stop 4

  runs = 0
  !$omp target teams distribute parallel do num_teams(3) num_threads(4) schedule(dynamic, 5)
  do i = 1, n
    runs(i) = runs(i) + 1
  end do
  !$omp target teams distribute parallel do num_teams(3) num_threads(4) dist_schedule(static) schedule(guided)
  do i = 1, n
    runs(i) = runs(i) + 10
  end do
  !$omp target parallel do schedule(runtime)
  do i = 1, n
    runs(i) = runs(i) + 100
  end do
  if (any(runs /= 111)) error stop 5

  next = 0
  !$omp target parallel do ordered num_threads(4) map(next)
  do i = 1, n
    !$omp ordered
    next = next + 1
    order(next) = i
    !$omp end ordered
  end do
  if (any(order /= [(i, i = 1, n)])) error stop 6
end program
