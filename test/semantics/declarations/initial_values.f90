! RUN: %check_diagnostics %s
subroutine values(n, given)
  implicit none
  integer :: n
  integer, parameter :: implied(0:*) = [1, 2, 3], filled(2, 2) = 7
  !ERROR: the named constant 'empty' needs a value
  integer, parameter :: empty
  !ERROR: the value of the named constant 'varying' must be a constant expression
  integer, parameter :: varying = n
  !ERROR: 'short' has the shape [2], but its value has the shape [3]
  integer :: short(2) = implied
  !ERROR: 'scalar' has rank 0, but its value has rank 1
  integer :: scalar = implied
  !ERROR: 'given' cannot be both a dummy argument and a named constant
  integer, parameter :: given = 1
  !ERROR: 'heap' is allocatable, so it cannot be initialized
  real, allocatable :: heap = 1
  real, target :: on_stack
  real, target, save :: kept(3)
  real, pointer :: fine => kept(2)
  !ERROR: an initial target must have the SAVE attribute
  real, pointer :: dangling => on_stack
  !ERROR: 'plain' is not a pointer, so it cannot be initialized with '=>'
  real :: plain => null()
end subroutine

subroutine data_statements(argument)
  integer :: three(3), pair(2), one = 1, ones(2) = 1
  !WARNING: part of 'again' is initialized more than once
  integer :: again(2)
  character(4) :: word
  !ERROR: there are more objects than values in DATA
  data three /1, 2/
  !WARNING: there are more values than objects in DATA
  data pair /2*1, 3/
  !ERROR: the subscript 4 is outside the bounds 1:3
  data (three(i), i = 3, 4) /2*0/
  !ERROR: 'argument' is a dummy argument, so it cannot be initialized
  data argument /1.0/
  !WARNING: DATA replaces the value that the declaration of 'one' gives
  data one /2/
  !ERROR: 'ones' is already initialized in its declaration
  data ones(1) /2/
  data again /1, 2/, again(2) /3/
  !ERROR: a repeat count cannot be negative
  data word /negative*'a'/
  parameter (negative = -1)
end subroutine

subroutine storage(argument)
  real :: a(4), b(4), c(4), d, e
  real, allocatable :: heap
  common /first/ a /second/ b
  !ERROR: 'a' is already in a common block
  common /third/ a
  !ERROR: 'argument' is a dummy argument, so it cannot be in COMMON
  common argument
  !ERROR: EQUIVALENCE cannot join two common blocks
  equivalence (a, b)
  !ERROR: EQUIVALENCE cannot extend a common block before its start
  equivalence (a(1), c(2))
  !ERROR: this EQUIVALENCE contradicts the places given earlier
  equivalence (d, b(1)), (d, b(2))
  !ERROR: 'heap' is allocatable, so it cannot be in EQUIVALENCE
  equivalence (e, heap)
  !ERROR: no COMMON statement here declares /fourth/
  save /first/, /fourth/
end subroutine

subroutine constants(n)
  !ERROR: the length of 'word' must be constant
  character(n), parameter :: word = 'a'
  !ERROR: the bounds of 'list' must be constant, since it has a value
  integer, parameter :: list(n) = 1
  !ERROR: 'automatic' is an automatic object, so it cannot be initialized
  integer :: automatic(n) = 1
  !ERROR: the initial value of 'copy' must be a constant expression
  integer :: copy = n
  !ERROR: cannot convert CHARACTER
  integer :: number = 'one'
  !NOTE: first declared here
  parameter (once = 1)
  !ERROR: 'once' is already declared
  parameter (once = 2)
end subroutine

subroutine initial_targets(n, given)
  real, target, save :: list(3)
  real, allocatable, target, save :: heap
  external :: given
  !ERROR: 'a' is a pointer, so its initialization needs '=>'
  real, pointer :: a = 1
  !ERROR: an initial target cannot be a pointer, an allocatable or a part of either
  real, pointer :: b => heap
  !ERROR: the subscripts and substring range of an initial target must be constant
  real, pointer :: c => list(n)
  !ERROR: an initial target must be NULL(), a variable or a procedure
  real, pointer :: d => aimed()
  !ERROR: an initial target cannot be an internal procedure
  procedure(), pointer :: e => inner
  !ERROR: an initial target cannot be a pointer or a dummy procedure
  procedure(), pointer :: f => given
contains
  subroutine inner
  end subroutine
  function aimed()
    real, pointer :: aimed
  end function
end subroutine

subroutine data_objects(n)
  type :: node
    integer, pointer :: links(:)
    integer, allocatable :: list(:)
  end type
  type(node) :: first
  integer, save :: spread[*]
  integer :: list(3)
  character(4) :: word
  !ERROR: the target of the pointer 'links' cannot be named here
  data first%links(1) /1/
  !ERROR: 'list' cannot be named here, since its size is not constant
  data first%list(1) /1/
  !ERROR: a coindexed object cannot be named here
  data spread[1] /1/
  !ERROR: the substring 2:5 is outside a string of length 4
  data (word(2:i), i = 5, 5) /'a'/
  !ERROR: only a variable can be initialized by DATA
  data word%len /4/
  !ERROR: a subscript or a bound in DATA or EQUIVALENCE must be a constant expression
  data list(n) /1/
  !ERROR: the variable of an implied DO in DATA must be an integer
  data (list(1), x = 1, 1) /1/
  !ERROR: the step of an implied DO cannot be zero
  data (list(i), i = 1, 3, 0) /3*1/
  integer, parameter :: pair(2) = 1
  !ERROR: a value in DATA must be a scalar
  data scalar /pair/
contains
  pure subroutine inner
    use namelists, only: taken
    !ERROR: 'taken' belongs to another scope, so DATA cannot initialize it
    data taken /1/
    !ERROR: a pure procedure cannot have a DATA statement
    data own /1/
  end subroutine
end subroutine

subroutine storage_members(n)
  type :: plain
    integer :: n
  end type
  type :: growing
    sequence
    integer, allocatable :: list(:)
  end type
  type(plain) :: record
  type(growing) :: heap
  real, save :: kept
  real :: automatic(n), list(3)
  !ERROR: 'one' and 'two' share storage that both initialize, with different values
  real :: one = 1, two = 2
  !ERROR: type 'plain' needs SEQUENCE or BIND(C) to be in COMMON
  common record
  !ERROR: 'heap' is of a type with an allocatable component, so it cannot be in COMMON
  common heap
  !ERROR: 'kept' is declared with SAVE, so it cannot be in COMMON
  common kept
  !ERROR: 'automatic' is an object whose size is not constant, so it cannot be in COMMON
  common automatic
  !ERROR: an object in EQUIVALENCE must be a variable, an array element or a substring
  equivalence (list(1:2), x)
  equivalence (one, two)
end subroutine

module namelists
  integer, parameter :: constant = 1
  integer, private :: hidden
  !NOTE: first declared here
  integer :: taken
  !ERROR: 'constant' is not a variable, so it cannot be in a namelist group
  namelist /fixed/ constant
  !ERROR: 'taken' is already declared
  namelist /taken/ other
contains
  subroutine vague(list)
    real :: list(*)
    !ERROR: the assumed-size array 'list' cannot be in a namelist group
    namelist /group/ list
  end subroutine
end module
