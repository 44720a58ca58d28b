! RUN: %check_diagnostics %s
module procedures
  implicit none
  interface by_rank
    module procedure of_scalar, of_vector
  end interface
  !ERROR: the generic 'by_name' is ambiguous: one reference could fit 'of_scalar' and 'with_option'
  interface by_name
    module procedure of_scalar, with_option
  end interface
  !ERROR: the generic 'mixed' cannot have both a function and a subroutine
  interface mixed
    module procedure of_vector, add
    !ERROR: there is no procedure named 'absent'
    module procedure absent
  end interface
  !ERROR: to define operator(+), 'add' cannot have dummy arguments for which the operator is intrinsic
  interface operator(+)
    module procedure add
  end interface
  !ERROR: to define assignment(=), 'of_scalar' must be a subroutine with two dummy arguments
  interface assignment(=)
    module procedure of_scalar
  end interface
  !ERROR: 'unknown' is neither an abstract interface nor a procedure with an explicit interface
  procedure(unknown), pointer :: callback
  interface
    !NOTE: the interface is here
    module subroutine separate(x)
      real :: x
    end subroutine
  end interface
contains
  subroutine of_scalar(x)
    real :: x
  end subroutine
  subroutine of_vector(x)
    real :: x(:)
  end subroutine
  subroutine with_option(x, y)
    real :: x
    real, optional :: y
  end subroutine
  integer function add(a, b)
    integer, intent(in) :: a, b
    add = a + b
  end function
  pure real function careless(x)
    !ERROR: 'x' is a dummy argument of a pure function, so it must have INTENT(IN) or VALUE
    real :: x
    !ERROR: 'calls' is in a pure procedure, so it cannot be saved or initialized
    integer :: calls = 0
    careless = 1
  end function
  elemental subroutine whole(x)
    !ERROR: 'x' is a dummy argument of an elemental procedure, so it must be a scalar
    real, intent(in) :: x(:)
  end subroutine
end module

submodule (procedures) bodies
contains
  !ERROR: 'separate' does not match its interface
  module subroutine separate(x)
    integer :: x
  end subroutine
  !ERROR: 'stray' has no interface with the MODULE prefix
  module procedure stray
  end procedure
end submodule

!NOTE: first defined here
subroutine repeated
end subroutine
!ERROR: 'repeated' is already the name of a program unit or an external procedure
subroutine repeated
end subroutine

function number()
  !ERROR: 'text' differs from the function's own result
  character(4) :: text
  number = 1
  return
entry text()
  text = 'one'
end function

!ERROR: 'given' is not a dummy procedure pointer, so it cannot have an INTENT
!ERROR: 'each' is a dummy procedure or a procedure pointer, so it cannot be elemental
subroutine procedure_entities(given, each)
  interface
    elemental subroutine on_elements(x)
      real, intent(in) :: x
    end subroutine
  end interface
  abstract interface
    !WARNING: 'action' is an abstract interface, so POINTER does not apply
    subroutine action
    end subroutine
    subroutine in_c() bind(c)
    end subroutine
    !ERROR: 'labelled' is not an external or a module procedure, so it cannot have NAME=
    subroutine labelled() bind(c, name='label')
    end subroutine
  end interface
  pointer :: action
  procedure(), intent(in) :: given
  !ERROR: 'maybe' is not a dummy argument, so it cannot be OPTIONAL
  procedure(), optional :: maybe
  !ERROR: 'bound' has BIND(C), so its interface must have BIND(C) too
  procedure(real), bind(c) :: bound
  !ERROR: 'kept' is a procedure but not a pointer, so it cannot have SAVE
  procedure(), save :: kept
  procedure(on_elements) :: each
  !ERROR: a statement with NAME= may declare only one procedure
  procedure(in_c), bind(c, name='one') :: first, second
  !NOTE: first declared here
  real :: typed
  !ERROR: 'typed' is already declared
  procedure(integer) :: typed
end subroutine

!ERROR: 'code' is a function result and a procedure, so it must be a pointer
function gives_procedure() result(code)
  procedure() :: code
end function

module headings
contains
  !ERROR: 'undecided' cannot be both PURE and IMPURE
  pure impure subroutine undecided
  end subroutine
  !ERROR: 'torn' cannot be both RECURSIVE and NON_RECURSIVE
  recursive non_recursive subroutine torn
  end subroutine
  !ERROR: 'exported' cannot be both ELEMENTAL and BIND(C)
  elemental subroutine exported() bind(c)
  end subroutine
  !ERROR: an elemental or BIND(C) subroutine cannot have an alternate return
  subroutine branching(*) bind(c)
  end subroutine
  function steady()
    !ERROR: a function cannot have an alternate return
    entry jumping(*)
  end function
  !ERROR: 'x' appears twice among the dummy arguments
  subroutine doubled(x, x)
  end subroutine
  !ERROR: the name in RESULT must differ from that of the function
  function same() result(same)
  end function
  subroutine valueless
    !ERROR: only a function may have a RESULT clause
    entry valued() result(x)
  end subroutine
end module

module dummy_arguments
contains
  !ERROR: 'callback' is a dummy procedure of a pure procedure, so it must be pure
  pure subroutine clean(callback, unsaid, emptied)
    external :: callback
    !ERROR: 'unsaid' is a dummy argument of a pure or elemental procedure, so it must have an INTENT or VALUE
    real :: unsaid
    !ERROR: is an INTENT(OUT) dummy argument of a pure procedure, so it cannot be polymorphic
    class(*), intent(out) :: emptied
    !ERROR: 'changing' is in a pure procedure, so it cannot be VOLATILE
    real, volatile :: changing
  contains
    !ERROR: 'inner' is inside a pure procedure, so it must be pure
    subroutine inner
    end subroutine
  end subroutine
  !ERROR: 'callback' is a dummy argument of an elemental procedure, so it cannot be a procedure
  elemental subroutine each(callback, link)
    external :: callback
    !ERROR: of an elemental procedure, so it cannot be allocatable, a pointer or a coarray
    real, pointer, intent(in) :: link
  end subroutine
  subroutine from_c(a, b, c, d, e) bind(c)
    !ERROR: 'a' is a dummy argument of a BIND(C) procedure, so it cannot be both OPTIONAL and VALUE
    integer, value, optional :: a
    !ERROR: 'b' is a dummy argument of a BIND(C) procedure, so it cannot be a CONTIGUOUS pointer
    real, pointer, contiguous :: b(:)
    !ERROR: of a BIND(C) procedure, so its length must be deferred
    character(1), allocatable :: c
    !ERROR: 'd' is a dummy argument of a BIND(C) procedure, so it cannot be polymorphic
    class(*) :: d
    !ERROR: 'e' is a dummy argument of a BIND(C) procedure, so its length must be 1, assumed or deferred
    character(2) :: e
  end subroutine
end module

module results
contains
  elemental function several()
    !ERROR: is the result of an elemental function, so it must be a scalar that is not allocatable or a pointer
    real :: several(2)
  end function
  function aimed() bind(c)
    !ERROR: is the result of a BIND(C) function, so it must be a scalar that is not allocatable or a pointer
    real, pointer :: aimed
  end function
  function word() bind(c)
    !ERROR: 'word' is the result of a BIND(C) function, so its length must be 1
    character(2) :: word
  end function
  function vague()
    !ERROR: 'vague' is the result of a module or internal function, so its length cannot be '*'
    character(*) :: vague
  end function
end module

function words()
  !ERROR: 'words' has an assumed length, so it cannot be an array, a pointer or the result of a pure function
  character(*) :: words(2)
end function

module separate_interfaces
  interface
    module subroutine once
    end subroutine
    !NOTE: the interface is here
    module subroutine dirty
    end subroutine
    !NOTE: the interface is here
    module subroutine labelled() bind(c, name='one')
    end subroutine
  end interface
end module

submodule (separate_interfaces) separate_bodies
contains
  !ERROR: 'dirty' does not match its interface: only one of them is pure
  pure module subroutine dirty
  end subroutine
  !ERROR: their binding labels differ
  module subroutine labelled() bind(c, name='other')
  end subroutine
  !NOTE: first defined here
  module procedure once
  end procedure
end submodule

submodule (separate_interfaces) second_bodies
contains
  !ERROR: 'once' is already defined
  module procedure once
  end procedure
end submodule

subroutine statement_functions(given)
  !NOTE: first declared here
  real :: list(2), given
  !ERROR: an assignment to the array 'list' cannot come before a declaration
  list(i) = 0
  !ERROR: 'given' is already declared
  given(x) = x
  !ERROR: the value of a statement function must be a scalar
  pair(x) = [x, x]
  !NOTE: 'twice' is declared here
  twice(x) = 2*x
  real :: y
  !ERROR: a statement function takes no argument keywords
  y = twice(x=1.0)
  !ERROR: 'twice' is a statement function and needs an argument list
  call take(twice)
end subroutine
