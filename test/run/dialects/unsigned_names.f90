! Without -funsigned, the names that it brings are the program's own.
! RUN: %run_program
use iso_fortran_env
use iso_c_binding
type unsigned
  integer :: bits = 3
end type
integer, parameter :: uint8 = 5, c_unsigned = 6
type(unsigned) :: x(1)
x = [unsigned :: unsigned(uint8)]
if (x(1)%bits /= 5 .or. uint(2.5) /= c_unsigned) error stop 1
end

function uint(x)
  uint = 2*x + 1
end
