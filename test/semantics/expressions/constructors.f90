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

module sealed
  type :: opaque
    integer, private :: secret = 0
  contains
    procedure, nopass :: nothing
  end type
  type, abstract :: vague
  end type
  type :: row(n)
    integer, len :: n
    real :: weight
  end type
contains
  subroutine nothing
  end subroutine
end module

subroutine structures
  use sealed
  !ERROR: 'secret' is a PRIVATE member of type 'opaque'
  call take(opaque(1))
  !ERROR: 'nothing' is not a component of type 'opaque'
  call take(opaque(nothing=1))
  !ERROR: type 'vague' is abstract and has no constructor
  call take(vague())
  !ERROR: the type parameters of a structure constructor must be expressions
  call take(row(*)(1.0))
  !ERROR: this is not a value for a component
  call take(row(1)(%val(1.0)))
  !ERROR: component 'weight' has rank 0, but its value has rank 1
  call take(row(1)([1.0]))
end subroutine

subroutine arrays(something, anything)
  use sealed
  class(vague) :: something
  !NOTE: 'anything' is declared here
  class(*) :: anything
  !ERROR: the length in an array constructor cannot be '*' or ':'
  call take([character(*) :: 'a'])
  !ERROR: a type parameter in an array constructor cannot be '*' or ':'
  call take([row(*) :: row(1)(1.0)])
  !ERROR: an array constructor cannot be of the abstract type 'vague'
  call take([something])
  !ERROR: 'anything' is CLASS(*) and cannot be in an array constructor
  call take([anything])
end subroutine
