! RUN: %check_diagnostics %s
module resources
  type resource
    integer, allocatable :: items(:)
  contains
    final :: release
  end type
  type base
    real :: x
  contains
    procedure, nopass :: action
  end type
  type, extends(base) :: derived
  contains
    !ERROR: the generic 'x' has the name of a component, a parameter or a binding
    generic :: x => action
  end type
  integer, protected :: guarded
  !ERROR: 'exposed' shares storage with a PROTECTED variable, so it must be PROTECTED
  integer :: exposed
  equivalence (guarded, exposed)
contains
  subroutine release(self)
    type(resource), intent(inout) :: self
  end subroutine
  subroutine action
  end subroutine
  subroutine reset(all)
    !NOTE: 'all' is declared here
    type(resource), intent(out) :: all(..)
  end subroutine
  subroutine uses(open_ended, figures)
    !NOTE: 'list' is declared here
    type(resource) :: open_ended(*), list(2)
    !NOTE: 'figures' is declared here
    class(base), allocatable :: figures(:)
    !NOTE: 'numbers' is declared here
    integer :: numbers(3), status_of_one_byte*1
    !ERROR: is INTENT(OUT) and is finalized or initialized, so it cannot take an array whose size may be unknown
    call reset(open_ended)
    do concurrent (i = 1:2)
      !ERROR: is finalized by the impure 'release', so DO CONCURRENT cannot assign to it
      list(i) = open_ended(i)
    end do
    !ERROR: has a vector subscript with a repeated value
    numbers([1, 1]) = 0
    !ERROR: is polymorphic, so WHERE needs a defined assignment for it
    where (figures%x > 0) figures = base(1)
    !ERROR: argument 'status' of GET_COMMAND must have at least the kind 2
    call get_command(status=status_of_one_byte)
    !ERROR: must have a type, which a BOZ literal has not
    i = bit_size(z'1')
    !ERROR: is a BOZ literal, so the other must be an integer
    i = iand(z'1', z'3')
  end subroutine
end module

subroutine statement_functions
  !ERROR: the statement function 'f' cannot be its own dummy argument
  f(f) = 1
end

subroutine masks(a)
  real :: a(2, 2)
  forall (i = 1:2)
    !WARNING: 'limit' is not pure, so FORALL cannot call it
    where (a(:, i) > limit(i))
      a(:, i) = 0
    end where
  end forall
end
