! REQUIRES: libomp
! RUN: %run_program -fopenmp
! A static variable with length parameters is initialized on first use: once, or if threadprivate once in each thread.
module vectors
  implicit none
  type vector(n)
    integer, len :: n
    integer :: x(n) = 7
  end type
  type(vector(3)) :: own
  !$omp threadprivate(own)
  type(vector(1000000)) :: common
contains
  integer function last()
    last = common%x(common%n)
  end function
end module

program length_parameters
  use omp_lib
  use vectors
  implicit none
  logical :: ok
  type(vector(2)) :: total
  !$omp declare reduction(+: vector(*): omp_out%x = omp_out%x + omp_in%x - 7)
  ok = .true.
  own%x(1) = 1
  !$omp parallel num_threads(3) reduction(.and.: ok)
  own%x(2) = omp_get_thread_num()
  !$omp barrier
  ok = last() == 7 .and. all(own%x == [merge(1, 7, omp_get_thread_num() == 0), omp_get_thread_num(), 7])
  !$omp end parallel
  if (.not. ok) error stop 1
  ! A private copy starts with the default value, not with the original's.
  total%x = 100
  !$omp parallel num_threads(3) reduction(+: total)
  if (omp_get_thread_num() == 0) total%x = total%x + 1
  !$omp end parallel
  if (any(total%x /= 101)) error stop 2
end program
