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
