! RUN: %run_program
! RUN: %run_images
program cosubscripts
  implicit none
  integer :: fixed[2:3, -1:*], me, n, i
  integer, allocatable :: table(:)[:, :], moved(:)[:, :]
  me = this_image(); n = num_images()
  fixed = me
  allocate (table(3)[0:1, 5:*], source=10 * me)
  if (any(this_image(fixed) /= [2 + mod(me - 1, 2), -1 + (me - 1) / 2]) .or. this_image(table, 2) /= 5 + (me - 1) / 2) error stop 1
  if (any(ucobound(fixed) /= [3, -1 + (n - 1) / 2]) .or. any(coshape(table) /= [2, (n + 1) / 2])) error stop 2
  if (image_index(fixed, this_image(fixed)) /= me .or. image_index(fixed, [4, -1]) /= 0) error stop 3
  if (image_index(table, [mod(n, 2), 5 + n / 2]) /= 0) error stop 4
  do i = 1, n
    if (fixed[2 + mod(i - 1, 2), -1 + (i - 1) / 2] /= i) error stop 5
  end do
  call move_alloc(table, moved)
  if (allocated(table[0, 5]) .or. .not. allocated(moved[0, 5])) error stop 6
  associate (part => moved(2:))
    if (any(lcobound(part) /= [0, 5]) .or. part(1)[mod(n - 1, 2), 5 + (n - 1) / 2] /= 10 * n) error stop 7
  end associate
  call renumber(moved(3), 7)
  sync all
  if (me == 1) print '(a)', 'ok'
contains
  subroutine renumber(element, first)
    integer :: first, element[first:*]
    if (element[first + n - 1] /= 10 * n .or. ucobound(element, 1) /= first + n - 1) error stop 8
  end subroutine
end program
