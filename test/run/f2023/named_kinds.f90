! RUN: %run_program
use, intrinsic :: iso_fortran_env
implicit none
integer :: bits
if (any([storage_size(.true._logical8), storage_size(.true._logical16), storage_size(.true._logical32), &
    storage_size(.true._logical64), storage_size(1.0_real16)] /= [8, 16, 32, 64, 16])) error stop 1
if (selected_logical_kind(9) /= logical16) error stop 2
do bits = 33, 64
  if (selected_logical_kind(bits) /= logical64 .or. selected_logical_kind(bits + 100) /= -1) error stop 3
end do
end
