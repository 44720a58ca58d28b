! RUN: %check_diagnostics %s
subroutine constructors
  implicit none
  type :: point
    !NOTE: 'y' is declared here
    real :: x, y
  end type
  type, extends(point) :: marker
    integer :: colour(3) = 0
    character(:), allocatable :: label
    real, pointer :: weight => null()
  end type
  type(marker) :: m
  integer :: i, list(4)
  m = marker(1, 2)
  m = marker(point=point(y=1, x=2), colour=7, label='origin', weight=null())
  list = [integer :: 1.5, (i*i, i = 1, 3)]
  !ERROR: has no value for component 'y'
  m = marker(1)
  !ERROR: component 'x' is given twice
  m = marker(1, 2, x=3)
  !ERROR: component 'y' is already given by 'point'
  m = marker(point=point(1, 2), y=3)
  !ERROR: too many values for the components of type 'point'
  m%point = point(1, 2, 3)
  !ERROR: component 'colour' and its value have different extents, 3 and 2
  m = marker(1, 2, [1, 2])
  !ERROR: cannot convert INTEGER(4) to CHARACTER
  m = marker(1, 2, label=3)
  !ERROR: 'weight' cannot point at this expression
  m = marker(1, 2, weight=3.0)
  !ERROR: this value is REAL(4), but the first in the array constructor is INTEGER(4)
  list = [1, 2.0, 3.0, 4]
  !ERROR: 'i' is already the variable of an enclosing implied DO
  list = [((i, i = 1, 2), i = 1, 2)]
end subroutine
