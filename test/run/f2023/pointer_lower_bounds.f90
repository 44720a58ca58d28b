! C_F_POINTER takes lower bounds.
! RUN: %run_program
use, intrinsic :: iso_c_binding
implicit none
integer(c_int), target :: store(6) = [1, 2, 3, 4, 5, 6]
integer(c_int), pointer :: grid(:, :)
call c_f_pointer(c_loc(store), grid, [2, 3], lower=[0, -1])
if (any(lbound(grid) /= [0, -1]) .or. any(ubound(grid) /= [1, 1]) .or. grid(1, 0) /= 4) error stop 1
call point(grid)
if (any(lbound(grid) /= 1)) error stop 2
call point(grid, [5_8, 7_8])
if (grid(7, 8) /= 6) error stop 3
contains
  subroutine point(array, lower)
    integer(c_int), pointer :: array(:, :)
    integer(8), optional :: lower(:)
    call c_f_pointer(c_loc(store), array, [3, 2], lower)
  end subroutine
end
