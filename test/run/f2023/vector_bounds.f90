! Vectors as the bounds in declarations, ALLOCATE and pointer assignment.
! RUN: %run_program -fcheck=bounds
module grids
  implicit none
  integer, parameter :: extents(2) = [2, 3]
  real :: table(0:extents)
  integer :: calls = 0
contains
  function doubled(core)
    real, intent(in) :: core([5, 7]:)
    real :: doubled(shape(core) * 2), halo(lbound(core) - 1:ubound(core) + 1)
    if (any(lbound(halo) /= [4, 6]) .or. any(shape(halo) /= shape(core) + 2)) error stop 1
    doubled = sum(core)
  end function
  function counted()
    integer :: counted(2)
    calls = calls + 1
    counted = [calls, calls + 1]
  end function
  integer function first()
    calls = calls + 1
    first = -calls
  end function
end module

use grids
implicit none
real, allocatable :: cells(:, :)
real, target :: flat(24)
real, pointer :: view(:, :), shifted(:, :)
real :: scalar([integer ::])
integer(8) :: upper(2)

if (any(lbound(table) /= 0) .or. any(ubound(table) /= extents) .or. rank(scalar) /= 0) error stop 2
table = 1
cells = doubled(table)
if (any(shape(cells) /= [6, 8]) .or. any(cells /= 12)) error stop 3
deallocate (cells)
allocate (cells(first():counted()), source=0.0)
if (calls /= 2 .or. any(lbound(cells) /= -1) .or. any(ubound(cells) /= [2, 3])) error stop 4
deallocate (cells)
upper = [4, 6]
allocate (cells(upper))
if (any(shape(cells) /= upper)) error stop 5
flat = 0
view([0, 1]:upper - [1, 0]) => flat
view(3, 6) = 9
if (flat(24) /= 9) error stop 6
shifted(counted():) => view
if (calls /= 3 .or. any(lbound(shifted) /= [3, 4]) .or. shifted(6, 9) /= 9) error stop 7
deallocate (cells)
end
