! RUN: %run_program
! A variable whose binding label is the symbol of a common block is that block, as with mpif.h beside mpi_f08.
module old_view
  integer :: marker, rest(3), blank
  common /cell/ marker, rest
  common blank
  real :: x
  common /alias/ x
  bind(c, name='level_') :: /alias/
end module

module new_view
  integer, bind(c, name='cell_') :: cell = 5
  integer, bind(c, name='__BLNK__') :: also_blank
end module

program main
  use old_view
  use new_view
  implicit none
  real :: y
  common /level/ y
  if (marker /= 5) error stop 1
  rest = 1
  marker = 6
  cell = cell + 1
  blank = 1
  also_blank = 2
  x = 1
  y = 2
  if (marker /= 7 .or. sum(rest) /= 3 .or. blank /= 2 .or. x /= 2) error stop 2
end program
