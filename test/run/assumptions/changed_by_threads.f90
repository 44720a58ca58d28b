! REQUIRES: libomp
! RUN: %run_program -fopenmp
! A shared dummy argument is read again after a barrier, wherever that hides.
module team
  implicit none
contains
  integer function waited()
    !$omp barrier
    waited = 0
  end function

  integer function after_a_function(shared, me)
    integer :: shared, me
    after_a_function = shared + waited()
    if (me == 0) shared = shared + 1
    after_a_function = waited() - after_a_function
    after_a_function = after_a_function + shared
  end function

  integer function after_a_directive(shared)
    integer :: shared
    after_a_directive = shared
    !$omp barrier
    !$omp single
    shared = shared + 1
    !$omp end single
    after_a_directive = shared - after_a_directive
  end function
end module

program changed_by_threads
  use omp_lib
  use team
  implicit none
  integer :: first, second
  first = 1
  second = 1
  !$omp parallel num_threads(2)
  if (after_a_function(first, omp_get_thread_num()) /= 1) error stop 1
  if (after_a_directive(second) /= 1) error stop 2
  !$omp end parallel
end program
