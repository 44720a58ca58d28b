! REQUIRES: libomp
! RUN: %run_program -fopenmp -fno-underscoring
! However a routine of the library is declared, it gets its arguments as it expects them.
program main
  use omp_lib
  implicit none
  integer(omp_sched_kind) :: kind
  integer :: chunk
  call omp_set_schedule(omp_sched_guided, 7)
  call omp_get_schedule(kind, chunk)
  if (kind /= omp_sched_guided .or. chunk /= 7) error stop 1
  call omp_set_dynamic(.false.)
  if (omp_get_dynamic() .or. omp_get_team_size(0) /= 1) error stop 2
  call by_header
  if (omp_get_max_threads() /= 3) error stop 3
  call undeclared
  if (omp_get_max_threads() /= 4) error stop 4
end program

subroutine by_header
  include 'omp_lib.h'
  call omp_set_num_threads(3)
end subroutine

subroutine undeclared
  call omp_set_num_threads(4)
end subroutine
