! RUN: %check_diagnostics %s
program length_parameters
  type :: row(n)
    integer, len :: n
    real :: cells(n)
  end type
  !NOTE: 'short' is declared here
  type(row(2)), target :: short
  !NOTE: 'long' is declared here
  type(row(3)), target :: long
  type(row(2)), pointer :: link
  type(row(:)), allocatable :: any_length
  any_length = long
  link => short
  call take(short, long)
  !ERROR: 'short' has the parameter n = 2, not 3
  short = long
  !ERROR: the pointer has the parameter n = 2, not 3
  link => long
  !ERROR: argument 'fixed' of 'take' has the parameter n = 2, not 3
  call take(long, long)
contains
  subroutine take(fixed, assumed)
    !NOTE: 'fixed' is declared here
    type(row(2)) :: fixed
    type(row(*)) :: assumed
  end subroutine
end program
