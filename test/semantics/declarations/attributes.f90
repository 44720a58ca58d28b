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

module bound_variables
  type :: plain
    integer :: n
  end type
  !ERROR: 'link' has BIND(C), so it cannot be allocatable or a pointer
  integer, bind(c), pointer :: link
  !ERROR: 'record' has BIND(C), so its type must have BIND(C) too
  type(plain), bind(c) :: record
  !ERROR: 'pooled' is in COMMON, so it cannot be PROTECTED
  integer, protected :: pooled
  common /pool/ pooled
  integer, bind(c) :: again
  !ERROR: 'again' already has BIND(C)
  bind(c) :: again
  !ERROR: a binding label must be a default character scalar
  integer, bind(c, name=1) :: numbered
  !ERROR: the binding label 'two words' is not a C identifier
  integer, bind(c, name='two words') :: spaced
  integer :: n
  !ERROR: is not in a procedure or a BLOCK, so its bounds and length must be constant
  real :: sized(n)
end module

subroutine only_for_dummies
  !ERROR: 'a' is not a dummy argument, so it cannot have an INTENT
  integer, intent(in) :: a
  !ERROR: 'b' is not a dummy argument, so it cannot have VALUE
  integer, value :: b
  !ERROR: 'c' is not in a module, so it cannot be PROTECTED
  integer, protected :: c
  !ERROR: 'd' is not in a module, so it cannot have BIND(C)
  integer, bind(c) :: d
  !ERROR: 'e' is not a dummy argument, so it cannot have an assumed shape
  integer :: e(2:)
  !ERROR: 'f' is not a dummy argument, so it cannot have an assumed rank
  integer :: f(..)
  !ERROR: 'g' is not a dummy argument, so it cannot be TYPE(*)
  type(*) :: g
  !ERROR: 'h' is not a dummy argument or a named constant, so its length cannot be '*'
  character(*) :: h
end subroutine

subroutine not_for_dummies(a, b, c, d, e, f, g, h)
  type :: preset
    integer :: n = 0
  end type
  !ERROR: 'a' cannot be both INTENT(IN) and VOLATILE
  integer, intent(in), volatile :: a
  !ERROR: 'b' has VALUE, so it cannot have an assumed size
  integer, value :: b(*)
  !ERROR: 'c' has an assumed rank, so it cannot have VALUE or be a coarray
  integer, value :: c(..)
  !ERROR: 'd' is TYPE(*), so it cannot be allocatable, a pointer, VALUE or INTENT(OUT)
  type(*), pointer :: d
  !ERROR: is an INTENT(OUT) assumed-size array, so its type cannot have default initialization
  type(preset), intent(out) :: e(*)
  !ERROR: 'f' is an INTENT(OUT) assumed-size array, so it cannot be polymorphic
  class(*), intent(out) :: f(*)
  integer, intent(in) :: g
  !ERROR: the INTENT of 'g' is already declared
  intent(out) :: g
  integer, optional :: h
  !ERROR: 'h' already has the OPTIONAL attribute
  optional :: h
end subroutine

function conflicts() result(answer)
  !ERROR: 'answer' cannot be both a function result and SAVE
  save :: answer
  external :: routine
  !ERROR: 'routine' cannot be both a procedure and TARGET
  target :: routine
  real :: list(2)
  !ERROR: 'list' cannot be both an array and a procedure
  external :: list
  type :: record
  end type
  !ERROR: 'record' cannot have the VOLATILE attribute
  volatile :: record
  real :: sin(2)
  !ERROR: 'sin' is declared as something else, so it cannot be INTRINSIC
  intrinsic :: sin
end function

subroutine shapes
  type :: record
  end type
  !ERROR: 'record' is not a data object, so it cannot have dimensions
  dimension record(2)
  parameter (early = 1)
  !ERROR: the dimensions of 'early' must be declared before its value
  dimension early(2)
  !ERROR: an array may have at most 15 dimensions
  real :: deep(1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1)
  !ERROR: either every dimension must have an upper bound, or none
  real :: mixed(2, :)
end subroutine

subroutine specification_expressions(answer)
  integer, intent(out) :: answer
  integer, external :: unknown
  !ERROR: 'answer' is an INTENT(OUT) dummy argument, so a bound or a length cannot use it
  real :: a(answer)
  !ERROR: 'unknown' is not known to be pure, so a bound or a length cannot use it
  real :: b(unknown())
  type :: record
    !ERROR: 'answer' is a variable outside the type, so a bound or a length cannot use it
    real :: c(answer)
  end type
  next(n) = n + 1
  block
    !ERROR: 'next' is a statement function, so a bound or a length cannot use it
    real :: d(next(1))
  end block
end subroutine

subroutine type_specifications(x)
  type :: packed
    sequence
    integer :: n
  end type
  !ERROR: INTEGER*3 is not a supported type
  integer*3 :: odd
  !ERROR: COMPLEX*7 is not a supported type
  complex :: uneven*7
  logical :: small*1
  !ERROR: only an entity of an intrinsic type may have a length after '*'
  type(packed) :: long*4
  !ERROR: CLASS needs an extensible type, but 'packed' has SEQUENCE or BIND(C)
  class(packed), pointer :: link
  !NOTE: declared here
  real :: x
  !ERROR: CLASSOF needs an entity of an extensible type
  classof(x), pointer :: like
  external :: routine
  !ERROR: TYPEOF and CLASSOF need a data object
  typeof(routine) :: other
  !ERROR: 'x' is not a derived type
  type(x) :: wrong
  !ERROR: is too large
  real(2_16**70) :: vast
end subroutine

subroutine none_twice
  implicit none
  !ERROR: a scoping unit may have only one IMPLICIT NONE statement
  implicit none (external)
  !ERROR: an IMPLICIT statement cannot follow IMPLICIT NONE
  implicit real (a)
end subroutine

subroutine none_late
  implicit real (a)
  !ERROR: IMPLICIT NONE cannot follow an IMPLICIT statement
  implicit none
end subroutine

subroutine no_externals
  implicit none (external)
  !ERROR: 'unknown' needs an interface or the EXTERNAL attribute under IMPLICIT NONE (EXTERNAL)
  call unknown
end subroutine

subroutine enumerations(n)
  enum, bind(c)
    !ERROR: the value of an enumerator must be a constant
    enumerator :: varying = n
  end enum
  enum, bind(c)
    enumerator :: last = huge(0)
    !ERROR: the value of 'beyond' does not fit in C's int
    enumerator :: beyond
  end enum
end subroutine

subroutine cray_pointers(given)
  integer(8) :: wide
  pointer (wide, cell)
  integer(2) :: narrow
  !ERROR: the Cray pointer 'narrow' must be an INTEGER(8)
  pointer (narrow, first)
  pointer (later, second)
  !ERROR: the Cray pointer 'later' must be an INTEGER(8)
  integer(2) :: later
  !ERROR: 'cell' already has a Cray pointer
  pointer (again, cell)
  !ERROR: 'given' is a Cray pointee, so it cannot be a dummy argument, allocatable or a pointer
  real :: given
  pointer (address, given)
  external :: routine
  pointer (code, routine)
  pointer (origin, preset)
  !ERROR: 'preset' is a Cray pointee, so it cannot be initialized
  data preset /1/
end subroutine
