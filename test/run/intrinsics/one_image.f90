! RUN: %run_program
! Coarray inquiries, atomics and collectives in a program of one image.
program one_image
  use iso_fortran_env
  implicit none
  integer(atomic_int_kind) :: counter[*], old
  real, allocatable :: grid(:)[:, :]
  integer :: value, stat

  if (this_image() /= 1 .or. num_images() /= 1 .or. size(failed_images()) /= 0 .or. image_status(1) /= 0) error stop 1
  value = 3
  allocate (grid(2)[2:value, -1:*])
  if (any(lcobound(grid) /= [2, -1]) .or. any(ucobound(grid) /= [3, -1]) .or. ucobound(grid, value - 2) /= 3) error stop 2
  if (any(this_image(grid) /= [2, -1]) .or. image_index(grid, [2, -1]) /= 1 .or. image_index(grid, [3, -1]) /= 0) error stop 3
  deallocate (grid)

  stat = -1
  call atomic_define(counter, 5)
  call atomic_fetch_add(counter[1], 2, old, stat)
  call atomic_and(counter, 6)
  if (old /= 5 .or. stat /= 0) error stop 4
  call atomic_cas(counter, old, 6, 9)
  call atomic_cas(counter, old, 6, 1)
  call atomic_ref(value, counter)
  if (old /= 9 .or. value /= 9) error stop 5

  stat = -1
  call co_sum(value, stat=stat)
  call co_broadcast(value, 1)
  if (value /= 9 .or. stat /= 0) error stop 6
end program
