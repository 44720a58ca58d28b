! RUN: %check_diagnostics %s
module attributes
  implicit none
  integer, protected, target :: allowed
  !ERROR: 'both' cannot be both ALLOCATABLE and POINTER
  real, allocatable, pointer :: both(:)
  !ERROR: 'fixed' is allocatable or a pointer, so its shape must be deferred
  real, allocatable :: fixed(3)
  !ERROR: 'loose' has a deferred shape, so it must be allocatable or a pointer
  real :: loose(:)
  !ERROR: 'text' has a deferred length
  character(:) :: text
  !ERROR: 'flag' is not a dummy argument, so it cannot be OPTIONAL
  logical, optional :: flag
  !ERROR: 'label' has BIND(C), so its length must be 1
  character(2), bind(c) :: label
  !ERROR: REAL(KIND=5) is not a type of this target
  real(5) :: odd
  integer, public :: shown
  !ERROR: 'shown' cannot be both PUBLIC and PRIVATE
  private :: shown
contains
  subroutine dummies(a, b, c, n, m)
    !ERROR: 'a' cannot be both VALUE and INTENT(OUT)
    integer, value, intent(out) :: a
    !ERROR: 'b' cannot be both a dummy argument and SAVE
    integer, save :: b
    !ERROR: 'c' may have '*' only as its last upper bound
    real :: c(*, 2)
    integer, intent(in) :: n
    integer, optional :: m
    integer :: local
    real :: automatic(n)
    !ERROR: 'kept' is an automatic object, so it cannot have SAVE
    real, save :: kept(n)
    !ERROR: 'm' is an OPTIONAL dummy argument, so a bound or a length cannot use it
    real :: maybe(m)
    !ERROR: 'local' is a local variable, so a bound or a length cannot use it
    real :: unset(local)
    !ERROR: 'whole' is not a dummy argument, so it cannot have an assumed size
    real :: whole(*)
    !ERROR: PUBLIC and PRIVATE may appear only in the specification part of a module
    integer, private :: hidden
  end subroutine
end module

subroutine names(n)
  !NOTE: first declared here
  integer :: twice
  !ERROR: 'twice' is already declared
  real :: twice
  real :: grid(n, 2)
  integer(8) :: n
  !ERROR: the dimensions of 'grid' are already declared
  dimension grid(3)
  !ERROR: there is no intrinsic procedure named 'sine'
  intrinsic sine
  !ERROR: there is no derived type named 'missing'
  type(missing) :: thing
  !ERROR: 'any' is polymorphic, so it must be a dummy argument, allocatable or a pointer
  class(*) :: any
  call take(any)
end subroutine

subroutine letters
  implicit real (a-h)
  !ERROR: the letter 'g' already has an implicit type
  implicit integer (g-k)
  parameter (width = 3)
  !ERROR: 'width' was already used with its implicit type, REAL(4)
  integer width
end subroutine
