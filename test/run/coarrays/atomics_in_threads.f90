! REQUIRES: libomp
! RUN: %run_program -fopenmp
! The threads of an image lose no atomic update and no post.
program main
  use, intrinsic :: iso_fortran_env
  implicit none
  integer, parameter :: n = 200000
  integer(atomic_int_kind) :: added[*], swapped[*], seen, found
  type(event_type) :: posted[*]
  integer :: i, count
  call atomic_define(added, 0)
  call atomic_define(swapped, 0)
  !$omp parallel do num_threads(2) private(seen, found)
  do i = 1, n
    call atomic_add(added, 1)
    do
      call atomic_ref(seen, swapped)
      call atomic_cas(swapped, found, seen, seen + 1)
      if (found == seen) exit
    end do
    event post (posted)
  end do
  call event_query(posted, count)
  if (added /= n .or. swapped /= n .or. count /= n) error stop
end program
