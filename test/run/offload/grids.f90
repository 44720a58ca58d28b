! REQUIRES: libomptarget
! RUN: %rflang %offload -O0 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: %rflang %offload -O2 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: env OMP_TARGET_OFFLOAD=mandatory OMP_NUM_TEAMS=3 OMP_TEAMS_THREAD_LIMIT=5 ./a.out set
program main
  use omp_lib
  implicit none
  integer, parameter :: counts(*) = [0, 1, 31, 257, 1009]
  integer :: k
  do k = 1, size(counts)
    call each_once(counts(k), 1, 1)
    call each_once(counts(k), 7, 13)
    call each_once(counts(k), 40, 64)
  end do
  call places
  call other_steps
  call stale_limit
  call one_thread_in_regions
  if (command_argument_count() > 0) call from_environment
contains
  subroutine each_once(n, teams, threads)
    integer :: n, teams, threads, runs(0:n + 1), rows(5, n), i, j
    runs = 0
    rows = 0
    !$omp target teams distribute parallel do num_teams(teams) thread_limit(threads)
    do i = 1, n
      runs(i) = runs(i) + 1
    end do
    !$omp target teams loop
    do i = 1, n
      runs(i) = runs(i) + 10
    end do
    !$omp target teams distribute num_teams(teams)
    do i = 1, n
      runs(i) = runs(i) + 100
    end do
    !$omp target parallel do simd num_threads(threads)
    do i = 1, n
      runs(i) = runs(i) + 1000
    end do
    if (any(runs(1:n) /= 1111) .or. runs(0) /= 0 .or. runs(n + 1) /= 0) error stop 1
    !$omp target teams distribute num_teams(teams) thread_limit(threads)
    do i = 1, n
      !$omp parallel do
      do j = 1, 5
        rows(j, i) = rows(j, i) + 1
      end do
    end do
    if (any(rows /= 1)) error stop 2
  end subroutine

  ! Neighbouring threads take neighbouring iterations.
  subroutine places
    integer :: seen(4, 0:28), i
    !$omp target teams distribute parallel do num_teams(3) num_threads(4)
    do i = 0, 28
      seen(:, i) = [omp_get_num_teams(), omp_get_num_threads(), omp_get_team_num(), omp_get_thread_num()]
    end do
    do i = 0, 28
      if (any(seen(:, i) /= [3, 4, mod(i / 4, 3), mod(i, 4)])) error stop 3
    end do
  end subroutine

  subroutine other_steps
    integer :: runs(100), expected(100), step
    integer(8) :: i
    do step = -7, 7, 14
      runs = 0
      expected = 0
      expected(50:50 + 6 * step:step) = 1
      !$omp target teams distribute parallel do num_teams(2) thread_limit(3)
      do i = 50, 50 + 6 * step, step
        runs(i) = runs(i) + 1
      end do
      if (any(runs /= expected)) error stop 4
    end do
  end subroutine

  ! The host sizes the grid, but only the device knows the limit.
  subroutine stale_limit
    integer :: n, runs(600), i
    n = 600
    runs = 0
    !$omp target data map(to: n)
    n = 1
    !$omp target teams distribute parallel do map(to: n)
    do i = 1, n
      runs(i) = runs(i) + 1
    end do
    !$omp end target data
    if (any(runs /= 1)) error stop 5
  end subroutine

  subroutine one_thread_in_regions
    integer :: threads(0:2), a(6, 0:2), i
    !$omp target teams num_teams(3)
    !$omp parallel num_threads(4)
    !$omp do
    do i = 1, 6
      a(i, omp_get_team_num()) = i
    end do
    !$omp single
    threads(omp_get_team_num()) = omp_get_num_threads() + sum(a(:, omp_get_team_num()))
    !$omp end single
    !$omp end parallel
    !$omp end target teams
    if (any(threads /= 22)) error stop 6
  end subroutine

  subroutine from_environment
    integer :: sizes(2, 100), i
    !$omp target teams distribute parallel do
    do i = 1, 100
      sizes(:, i) = [omp_get_num_teams(), omp_get_num_threads()]
    end do
    if (any(sizes(1, :) /= 3) .or. any(sizes(2, :) /= 5)) error stop 7
  end subroutine
end program
