! RUN: %check_diagnostics %s
module specifics
  implicit none
  !NOTE: first declared here
  real :: variable
  abstract interface
    subroutine action
    end subroutine
  end interface
  interface
    subroutine outside(x)
    end subroutine
  end interface
  interface any_of
    !ERROR: 'variable' is not a specific procedure with an explicit interface
    procedure :: variable
    !ERROR: the abstract interface 'action' cannot be a specific procedure
    procedure :: action
    !ERROR: 'outside' is not a module procedure
    module procedure :: outside
  end interface
  !ERROR: 'variable' is already declared
  interface variable
  end interface
end module

module operators
  implicit none
  type :: thing
  end type
  !ERROR: to define operator(.a.), 'set_numbers' must be a function
  interface operator(.a.)
    module procedure set_numbers
  end interface
  !ERROR: 'unary' must have one dummy argument for each operand
  interface operator(*)
    module procedure unary
  end interface
  !ERROR: 'maybe' cannot have a dummy argument that is a procedure or OPTIONAL
  interface operator(.b.)
    module procedure maybe
  end interface
  !ERROR: 'emptying' cannot have an INTENT(OUT) dummy argument
  interface operator(.c.)
    module procedure emptying
  end interface
  !ERROR: the generic 'operator(-)' is ambiguous: one reference could fit 'unary' and 'unary_again'
  interface operator(-)
    module procedure unary, unary_again
  end interface
  !ERROR: must be a subroutine with the dummy arguments (dtv, unit, iotype, v_list, iostat, iomsg)
  interface write(formatted)
    module procedure set_nothing
  end interface
  !ERROR: must be a subroutine with the dummy arguments (dtv, unit, iostat, iomsg)
  interface read(unformatted)
    module procedure set_nothing
  end interface
  !ERROR: the generic 'by_callback' is ambiguous: one reference could fit 'calls_real' and 'calls_real_again'
  interface by_callback
    module procedure calls_real, calls_integer, calls_real_again
  end interface
contains
  subroutine assignments
    !ERROR: 'set_numbers' cannot have dummy arguments for which assignment is intrinsic
    interface assignment(=)
      module procedure set_numbers
    end interface
    block
      !ERROR: 'set_nothing' cannot have an INTENT(IN) first dummy argument
      interface assignment(=)
        module procedure set_nothing
      end interface
    end block
    block
      !ERROR: 'set_both' cannot have an INTENT(OUT) second dummy argument
      interface assignment(=)
        module procedure set_both
      end interface
    end block
  end subroutine
  subroutine set_numbers(to, from)
    real, intent(out) :: to
    integer, intent(in) :: from
  end subroutine
  subroutine set_nothing(to, from)
    type(thing), intent(in) :: to, from
  end subroutine
  subroutine set_both(to, from)
    type(thing), intent(out) :: to, from
  end subroutine
  real function unary(it)
    type(thing), intent(in) :: it
  end function
  real function unary_again(other)
    type(thing), intent(in) :: other
  end function
  real function maybe(it)
    type(thing), intent(in), optional :: it
  end function
  real function emptying(it)
    type(thing), intent(out) :: it
  end function
  subroutine calls_real(f)
    real, external :: f
  end subroutine
  subroutine calls_integer(f)
    integer, external :: f
  end subroutine
  subroutine calls_real_again(f)
    real, external :: f
  end subroutine
end module
