! RUN: %run_program
program cobounds
  implicit none
  type holder
    integer, allocatable :: shared(:)[:]
  end type
  integer :: fixed(2)[2:3, -1:*], n
  real, allocatable :: first(:)[:, :], second(:)[:, :]
  type(holder) :: h
  if (this_image() /= 1 .or. num_images() /= 1) error stop 1
  if (any(lcobound(fixed) /= [2, -1]) .or. any(ucobound(fixed) /= [3, -1]) .or. this_image(fixed, 2) /= -1) error stop 2
  if (image_index(fixed, [2, -1]) /= 1 .or. image_index(fixed, [3, -1]) /= 0) error stop 3
  fixed(:)[2, -1] = [5, 6]
  if (fixed(2)[2, -1] /= 6 .or. fixed(1) /= 5) error stop 4

  n = 4
  allocate (first(3)[n:n + 2, 0:*], h%shared(0)[7:*])
  n = 9
  call move_alloc(first, second)
  if (any(lcobound(second) /= [4, 0]) .or. ucobound(second, 1) /= 6 .or. any(this_image(h%shared) /= [7])) error stop 5
  associate (part => second(2:))
    if (any(ucobound(part) /= [6, 0])) error stop 6
  end associate
  call redeclared(second, n)
  deallocate (second)
  allocate (second(3)[1, -5:*])
  if (any(lcobound(second) /= [1, -5])) error stop 7
contains
  subroutine redeclared(x, k)
    integer :: k
    real :: x(:)[k:*]
    k = 0
    if (lcobound(x, 1) /= 9) error stop 8
  end subroutine
end program
