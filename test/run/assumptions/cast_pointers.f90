! RUN: %run_program
! A procedure that gives storage a second type sees through each name what it stores through the other.
program cast_pointers
  use iso_c_binding, only: c_f_pointer, c_loc
  implicit none
  integer, target :: bits(3)
  real, pointer :: values(:)
  integer :: step
  call c_f_pointer(c_loc(bits), values, [2])
  do step = 1, 3
    bits = step
    values = 0.5*step
    if (bits(1) /= transfer(0.5*step, 0) .or. bits(3) /= step) error stop
  end do
end program
