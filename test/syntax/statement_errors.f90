! Each mistake gets one message, and parsing goes on with the next statement.
! RUN: %check_diagnostics %s
subroutine declarations
  !ERROR: expected 'local => name' or, before the list, 'ONLY:'
  use kinds, dp
  !ERROR: the letters of a range must be in alphabetical order
  implicit real (z-a)
  !ERROR: a declaration with an initial value needs '::' before its names
  integer n = 1
  !ERROR: expected '::' after the attributes, but found 'x'
  real, save x
  !ERROR: expected an attribute, but found 'alocatable'
  real, alocatable :: y(:)
  !ERROR: the attribute NOPASS is not allowed in a type declaration
  real, nopass :: z
  !ERROR: the length is given twice
  character(2, len=3) :: c
  !ERROR: CLASS needs a derived type or '*'
  class(real), pointer :: p
  !ERROR: an equivalence set needs at least two objects
  equivalence (a)
  !ERROR: a value in DATA cannot have parentheses
  data a /(1)/
  type t
    integer :: i
    !ERROR: SEQUENCE must come before the components
    sequence
    !ERROR: the attribute SAVE is not allowed in this component definition
    integer, save :: j
  end type
  interface
    !ERROR: only a generic interface can list procedures
    module procedure f
  end interface
end

subroutine actions
  !ERROR: this '(' has no ')'
  x = (1 + f(2)
  !ERROR: this ')' has no '('
  x = 1 + 2)
  !ERROR: expected an expression, but found '*'
  x = 1 + * 2
  !ERROR: comparisons cannot be chained
  if (1 < x < 2) stop
  !ERROR: '2' is not a digit in base 2
  n = int(b'012')
  !ERROR: an empty array constructor needs a type
  a = []
  !ERROR: expected the end of the statement, but found '“'
  x = 1 “
  !ERROR: expected ',', but found a character literal
  print * 'text'
  !ERROR: this specifier needs a keyword
  open (7, 'name')
  !ERROR: a FORMAT statement needs a label
  format (a)
  !ERROR: a label must be between 1 and 99999
  go to 100000
  !ERROR: this label has no statement
10
  !ERROR: an arithmetic IF needs three labels
  if (x) 10, 20
  !ERROR: this cannot be the action of an IF statement
  if (x > 0) do i = 1, 2
  !ERROR: only the first statement of a construct can start with a name
  name: x = 1
  !ERROR: expected '=' after this, or CALL before 'solve'
  solve(x)
  !ERROR: 'pritn' does not start any Fortran statement
  pritn *, x
  !ERROR: expected an expression, but found the end of the statement
  do i = 1,
    x = 1
  end do
end
