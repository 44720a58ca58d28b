! RUN: %check_diagnostics %s
module derived_types
  implicit none
  type :: node
    type(node), pointer :: next
    type(later), allocatable :: child
    !ERROR: type 'node' is used before its definition is complete
    type(node) :: itself
  end type
  type :: later
    !NOTE: first declared here
    integer :: id
    !ERROR: 'id' is already declared
    real :: id
  end type
  type :: packed
    sequence
    !ERROR: 'inner' is in a SEQUENCE type, so its type must have SEQUENCE too
    type(later) :: inner
  end type
  !ERROR: type 'unpacked' cannot extend a type that has SEQUENCE or BIND(C)
  type, extends(packed) :: unpacked
  end type

  type, abstract :: shape
    integer :: sides
  contains
    procedure(measure), deferred :: area
    procedure, non_overridable :: count => count_sides
  end type
  abstract interface
    real function measure(self)
      import :: shape
      class(shape), intent(in) :: self
    end function
  end interface
  !ERROR: type 'blob' does not override the deferred binding 'area'
  type, extends(shape) :: blob
    !ERROR: 'sides' is already a component or a binding of the parent type
    real :: sides
  end type
  type, extends(shape) :: square
  contains
    !ERROR: the binding 'area' cannot override that of type 'shape': the dummy argument 'this' must be named 'self'
    procedure :: area => square_area
    !ERROR: the passed-object dummy argument 'self' of 'reset' must be declared CLASS(square)
    procedure :: reset
    !ERROR: 'nothing' has no dummy argument for the passed object, so it needs NOPASS
    procedure :: nothing
    !ERROR: type 'square' has no specific binding named 'absent'
    generic :: any => absent
    final :: discard
  end type
  !ERROR: 'outline' cannot have an abstract type unless it is declared with CLASS
  type(shape) :: outline

  type :: vector(precision, size)
    integer, kind :: precision = 4
    integer, len :: size
    real(precision) :: values(size)
  end type
  type(vector(size=3)) :: small
  !ERROR: the parameter 'size' of type 'vector' needs a value
  type(vector(8)) :: sizeless
  !ERROR: type 'vector' has no parameter named 'rank'
  type(vector(rank=2)) :: ranked
  !ERROR: the kind parameter 'precision' cannot be assumed or deferred
  type(vector(:, 3)), allocatable :: vague
contains
  integer function count_sides(self)
    class(shape), intent(in) :: self
    count_sides = self%sides
  end function
  real function square_area(this)
    class(square), intent(in) :: this
    square_area = this%sides
  end function
  !ERROR: the final subroutine 'discard' must have a dummy argument of its type, declared with TYPE
  subroutine discard(self)
    class(square) :: self
  end subroutine
  subroutine reset(self)
    !NOTE: declared here
    type(square) :: self
  end subroutine
  subroutine nothing()
  end subroutine
end module

subroutine endless
  type :: ladder(k)
    integer, kind :: k
    !ERROR: type 'ladder' needs ever more instances of itself
    type(ladder(k + 1)), pointer :: up, again
  end type
  type(ladder(1)) :: first
end subroutine

module definitions
  type :: base
  end type
  !ERROR: type 'real' has the name of an intrinsic type
  type :: real
  end type
  !ERROR: type 'both' cannot have both SEQUENCE and BIND(C)
  type, bind(c) :: both
    sequence
    integer :: n
  end type
  !ERROR: type 'child' has SEQUENCE or BIND(C), so it cannot extend another
  type, extends(base) :: child
    sequence
  end type
  !ERROR: type 'vague' has SEQUENCE or BIND(C), so it cannot be ABSTRACT
  type, abstract, bind(c) :: vague
    integer :: n
  end type
  !ERROR: type 'active' has SEQUENCE or BIND(C), so it cannot have type-bound procedures
  type, bind(c) :: active
    integer :: n
  contains
    procedure, nopass :: nothing
  end type
  !ERROR: type 'sized' has BIND(C), so it cannot have type parameters
  type, bind(c) :: sized(k)
    integer, kind :: k
    integer :: n
  end type
  type(sized(1)) :: instance
  type, bind(c) :: record
    !ERROR: 'code' is in a BIND(C) type, so it cannot be a procedure pointer
    procedure(), pointer, nopass :: code
    !ERROR: 'link' is in a BIND(C) type, so it cannot be allocatable or a pointer
    integer, pointer :: link
    !ERROR: 'inner' is in a BIND(C) type, so its type must have BIND(C) too
    type(base) :: inner
  end type
  type :: callbacks
    !ERROR: the procedure component 'fixed' must have the POINTER attribute
    procedure(nothing), nopass :: fixed
  end type
contains
  subroutine nothing
    !ERROR: type 'local' is not in a module, so it cannot have a PRIVATE statement
    type :: local
      private
    end type
  end subroutine
end module

module parameters
  !ERROR: type 'repeated' already has a parameter named 'n'
  type :: repeated(n, n)
    integer, len :: n
  end type
  !ERROR: the type parameter 'n' is not declared as KIND or LEN
  type :: undeclared(n)
  end type
  type :: unlisted(n)
    integer, len :: n
    !ERROR: 'n' is already declared
    integer, len :: n
    !ERROR: 'm' is not in the parameter list of type 'unlisted'
    integer, len :: m
  end type
  type :: clashing(n)
    integer, len :: n
    !ERROR: 'n' is already a parameter of the type
    real :: n
  end type
  type :: row(k, n)
    integer, kind :: k
    integer, len :: n
  end type
  type :: text(n)
    integer, len :: n
  contains
    !ERROR: the passed-object dummy argument 'self' of 'fixed_length' must have '*' for each length parameter
    procedure :: fixed_length
  end type
  integer :: variable
  type :: preset(n)
    !ERROR: the default of a type parameter must be a constant
    integer, len :: n = variable
  end type
  !ERROR: the parameter 'k' has two values
  type(row(1, 2, k=1)) :: a
  !ERROR: too many parameters for type 'row'
  type(row(1, 2, 3)) :: b
  !ERROR: the parameter 'k' of type 'row' needs a value
  type(row(n=2)) :: c
contains
  subroutine fixed_length(self)
    !NOTE: declared here
    class(text(2)) :: self
  end subroutine
end module
