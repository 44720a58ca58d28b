! Each byte and each atom of another image is reached in one way, whichever name leads to it.
! RUN: %run_images
module data
  use, intrinsic :: iso_fortran_env
  implicit none
  type :: link
    real, pointer :: values(:)
    integer(atomic_int_kind), pointer :: atom
  end type
  type(link) :: links[*]
  integer(atomic_int_kind), target :: counter[*]
  ! It begins in the page of the coarrays, if the linker keeps this order.
  real, target :: plain(50000)
end module

program routes
  use data
  implicit none
  integer :: next, round
  next = modulo(this_image(), num_images()) + 1
  links%values => plain
  links%atom => counter
  sync all
  do round = 1, 20
    links[next]%values(size(plain)) = round
    if (sum(links[next]%values(:)) /= round) error stop 1
  end do
  do round = 1, 200
    if (this_image() == 1) call atomic_add(counter, 1)
    if (this_image() > 1) call atomic_add(links[1]%atom, 1)
  end do
  sync all
  if (counter[1] /= 200*num_images()) error stop 2
  if (this_image() == 1) print *, 'ok'
end program
