! RUN: %run_program
! Collective and atomic subroutines, and the inquiries about images, on one image.
program collectives
  use iso_fortran_env
  implicit none
  integer(atomic_int_kind) :: bits[*], old
  integer :: values(3), status, grid[2, 3:5, *]
  character(60) :: message
  real :: first(4), second(4)

  values = [3, 1, 2]
  status = -1
  call co_min(values, stat=status)
  call co_reduce(values, add, result_image=1)
  if (any(values /= [3, 1, 2]) .or. status /= 0) error stop 1
  call co_reduce(values(::2), add, result_image=num_images() + 1, stat=status, errmsg=message)
  if (status <= 0 .or. index(message, 'no image with this index') == 0) error stop 2

  call atomic_define(bits, 12)
  call atomic_fetch_and(bits, 10, old)
  if (old /= 12) error stop 3
  call atomic_fetch_or(bits[1], 3, old)
  if (old /= 8) error stop 4
  call atomic_fetch_xor(bits, 6, old, stat=status)
  if (old /= 11 .or. status /= 0) error stop 5
  call atomic_or(bits, 17)
  call atomic_xor(bits[1], 5)
  call atomic_ref(old, bits)
  if (old /= 24) error stop 6

  if (any(coshape(grid) /= [2, 3, 1]) .or. kind(coshape(grid, 8)) /= 8 .or. size(stopped_images()) /= 0) error stop 7

  call random_init(repeatable=.true., image_distinct=.true.)
  call random_number(first)
  call random_init(.true., .true.)
  call random_number(second)
  if (any(first /= second)) error stop 8
  call random_init(repeatable=.false., image_distinct=.false.)
  call random_number(second)
  if (all(first == second)) error stop 9
contains
  pure integer function add(a, b)
    integer, intent(in) :: a, b
    add = a + b
  end function
end program
