! METADIRECTIVE takes the directive whose selector scores most, at compile time or at run time.
! REQUIRES: libomp
! RUN: %run_program -fopenmp
! RUN: %rflang_fc1 -fopenmp -fdebug-unparse %s > again.f90 && %rflang -fopenmp again.f90 -o again && ./again
program metadirective
  use omp_lib
  implicit none
  integer :: sizes(6), i, count
  !$omp metadirective when(device={kind(gpu)}: teams distribute) when(device={arch("nvptx")}:) &
  !$omp otherwise(parallel do num_threads(2))
  do i = 1, 6
    sizes(i) = omp_get_num_threads()
  end do
  if (any(sizes /= 2)) error stop 1

  count = 0
  !$omp begin metadirective when(implementation={vendor(score(5): llvm)}: parallel num_threads(2)) &
  !$omp when(user={condition(score(9): .true.)}, device={kind(host)}: parallel num_threads(3)) default(nothing)
  !$omp metadirective when(construct={parallel}: atomic update)
  count = count + 1
  !$omp metadirective when(construct={parallel}: barrier)
  if (count /= 3) error stop 2
  !$omp end metadirective

  if (any([threads_for(1), threads_for(50), threads_for(500)] /= [1, 2, 4])) error stop 3

  !$omp target map(from: sizes)
  !$omp metadirective when(construct={target}: parallel do num_threads(3)) when(construct={target, teams}: distribute)
  do i = 1, 6
    sizes(i) = omp_get_num_threads()
  end do
  !$omp end target
  if (any(sizes /= 3)) error stop 4

  !$omp target loop map(from: sizes)
  do i = 1, 6
    sizes(i) = i
  end do
  if (sum(sizes) /= 21) error stop 5
contains
  integer function threads_for(n) result(most)
    integer, intent(in) :: n
    integer :: i
    most = 0
    !$omp metadirective when(user={condition(n > 10)}: parallel do num_threads(2) reduction(max: most)) &
    !$omp when(user={condition(score(1): n > 100)}: parallel do num_threads(4) reduction(max: most))
    do i = 1, n
      most = max(most, omp_get_num_threads())
    end do
  end function
end program
