! An assignment with NOTIFY= counts for NOTIFY WAIT on the image that it writes to.
! RUN: %run_program
use, intrinsic :: iso_fortran_env
implicit none
type(notify_type) :: arrivals[*]
integer :: inbox(3)[*], status, next
next = modulo(this_image(), num_images()) + 1
inbox(1)[next, notify=arrivals] = 1
inbox(2:)[next, notify=arrivals, stat=status] = [2, 3]
if (status /= 0) error stop 1
notify wait (arrivals, until_count=2, stat=status)
if (status /= 0 .or. any(inbox /= [1, 2, 3])) error stop 2
end
