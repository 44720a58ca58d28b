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
