! RUN: %check_diagnostics %s
module bindings
  implicit none
  abstract interface
    subroutine action
    end subroutine
  end interface
  procedure(action), pointer :: callback
  type, abstract :: vague
  contains
    !ERROR: the binding 'nothing' is DEFERRED, so it needs an interface
    procedure, deferred, nopass :: nothing
    !ERROR: the binding 'present' names an interface, so it must be DEFERRED
    procedure(action), nopass :: present
    !ERROR: cannot be both DEFERRED and NON_OVERRIDABLE
    procedure(action), deferred, non_overridable, nopass :: stuck
  end type
  type :: concrete
    integer :: taken
  contains
    !ERROR: the binding 'later' is DEFERRED, so its type must be ABSTRACT
    procedure(action), deferred, nopass :: later
    !ERROR: must be bound to a module procedure or an external procedure
    procedure, nopass :: callback
    !ERROR: the binding 'taken' has the name of a component or a generic
    procedure, nopass :: taken => nothing
    procedure, nopass :: twice => nothing
    !ERROR: type 'concrete' already has a binding named 'twice'
    procedure, nopass :: twice => nothing
    !ERROR: there is no procedure named 'absent' that has an explicit interface
    procedure, nopass :: absent
    !ERROR: the procedure has no dummy argument named 'this'
    procedure, pass(this) :: misnamed => of_array
    !ERROR: the passed-object dummy argument 'self' of 'of_array' must be a scalar
    procedure :: of_array
    !ERROR: 'self' of 'of_pointer' cannot be a pointer
    procedure :: of_pointer
    procedure, nopass :: negate
    !ERROR: 'negate' has NOPASS, so it cannot be in operator(-)
    generic :: operator(-) => negate
  end type
contains
  subroutine nothing
  end subroutine
  subroutine of_array(self)
    !NOTE: declared here
    class(concrete) :: self(:)
  end subroutine
  subroutine of_pointer(self)
    !NOTE: declared here
    class(concrete), pointer :: self
  end subroutine
  integer function negate(it)
    class(concrete), intent(in) :: it
  end function
end module

module overriding
  implicit none
  type :: parent
  contains
    procedure, nopass, non_overridable :: sealed => plain
    procedure, nopass :: given => plain, shown => plain, passed => plain, each => on_elements, clean => on_scalar
    procedure, nopass :: valued => answer, unvalued => plain, counted => plain
  end type
  type, abstract, extends(parent) :: child
  contains
    !ERROR: the binding 'sealed' cannot override that of type 'parent': that one is NON_OVERRIDABLE
    procedure, nopass :: sealed => plain
    !ERROR: only this one is DEFERRED
    procedure(plain), deferred, nopass :: given
    !ERROR: that one is PUBLIC and this one PRIVATE
    procedure, nopass, private :: shown => plain
    !ERROR: their passed-object dummy arguments differ
    procedure :: passed
    !ERROR: only one of them is elemental
    procedure, nopass :: each => on_scalar
    !ERROR: it is not pure
    procedure, nopass :: clean => dirty
    !ERROR: it is not a function
    procedure, nopass :: valued => plain
    !ERROR: it is not a subroutine
    procedure, nopass :: unvalued => answer
    !ERROR: it has 1 argument, not 0
    procedure, nopass :: counted => dirty
  end type
contains
  subroutine plain
  end subroutine
  subroutine passed(self)
    class(child) :: self
  end subroutine
  elemental subroutine on_elements(x)
    real, intent(in) :: x
  end subroutine
  pure subroutine on_scalar(x)
    real, intent(in) :: x
  end subroutine
  subroutine dirty(x)
    real, intent(in) :: x
  end subroutine
  real function answer()
  end function
end module

module finalizers
  implicit none
  type :: resource
  contains
    final :: fine, of_two, outside, emptying, same_rank
  end type
  interface
    subroutine outside(self)
      import
      type(resource) :: self(:, :)
    end subroutine
  end interface
contains
  subroutine fine(self)
    type(resource) :: self
  end subroutine
  !ERROR: the final subroutine 'of_two' must be a subroutine with one dummy argument
  subroutine of_two(self, other)
    type(resource) :: self, other
  end subroutine
  !ERROR: cannot have an OPTIONAL, VALUE, INTENT(OUT), allocatable or pointer dummy argument
  subroutine emptying(self)
    type(resource), intent(out) :: self(:)
  end subroutine
  !ERROR: the final subroutine 'same_rank' has a dummy argument of the same rank as another's
  subroutine same_rank(self)
    type(resource) :: self
  end subroutine
end module
