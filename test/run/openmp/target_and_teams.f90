! RUN: %run_program -fopenmp
! REQUIRES: libomp
program main
  use omp_lib
  implicit none
  call target_in_parallel
  call target_waits_for_tasks
  call target_in_league
  call target_thread_limit
  call numbers_of_teams
  call chunks_of_teams
contains
  subroutine target_in_parallel
    integer :: done(8, 0:3), threads(0:3), me, i
    done = 0
    !$omp parallel private(me) num_threads(4)
    me = omp_get_thread_num()
    !$omp target
    threads(me) = omp_get_num_threads() + omp_get_thread_num()
    !$omp do
    do i = 1, 8
      done(i, me) = done(i, me) + 1
    end do
    !$omp end target
    !$omp end parallel
    if (any(done /= 1) .or. any(threads /= 1)) error stop 1
  end subroutine

  subroutine target_waits_for_tasks
    integer :: x, seen
    x = 0
    !$omp parallel num_threads(2)
    !$omp single
    !$omp target map(x)
    !$omp task shared(x)
    x = 1
    !$omp end task
    !$omp end target
    seen = x
    !$omp end single
    !$omp end parallel
    if (seen /= 1) error stop 2
  end subroutine

  subroutine target_in_league
    integer :: done(8, 0:1), team
    done = 0
    !$omp teams num_teams(2) private(team)
    !$omp parallel num_threads(1)
    team = omp_get_team_num()
    call fill(done(:, team))
    !$omp end parallel
    !$omp end teams
    if (any(done /= 2)) error stop 3
  end subroutine

  subroutine fill(done)
    integer :: done(8), i
    !$omp target teams distribute parallel do
    do i = 1, 8
      done(i) = done(i) + 1
    end do
    !$omp target teams distribute num_teams(2)
    do i = 1, 8
      done(i) = done(i) + 1
    end do
  end subroutine

  subroutine target_thread_limit
    integer :: threads
    threads = 0
    !$omp target thread_limit(2) map(threads)
    !$omp parallel num_threads(4) reduction(+: threads)
    threads = threads + 1
    !$omp end parallel
    !$omp end target
    if (threads /= 2) error stop 4
    !$omp parallel num_threads(4) reduction(+: threads)
    threads = threads + 1
    !$omp end parallel
    if (threads /= 6) error stop 5
  end subroutine

  subroutine numbers_of_teams
    integer :: teams, wanted
    wanted = omp_get_num_procs() + 3
    teams = 0
    !$omp teams num_teams(wanted:wanted) thread_limit(2) reduction(+: teams)
    teams = teams + 1
    !$omp end teams
    if (teams /= wanted) error stop 6
    teams = 0
    !$omp teams num_teams(9) reduction(+: teams)
    teams = teams + 1
    !$omp end teams
    if (teams /= 9) error stop 7
    !$omp teams num_teams(9) if(teams < 0) reduction(+: teams)
    teams = teams + 1
    !$omp end teams
    if (teams /= 10) error stop 8
  end subroutine

  subroutine chunks_of_teams
    integer :: owner(0:14), last, i
    !$omp teams distribute parallel do num_teams(3:3) dist_schedule(static, 2) schedule(dynamic) lastprivate(last)
    do i = 0, 14
      owner(i) = omp_get_team_num()
      last = i
    end do
    if (any(owner /= [(mod(i/2, 3), i = 0, 14)]) .or. last /= 14) error stop 9
  end subroutine
end program
