! RUN: %check_diagnostics %s
module outside
  real :: shared, sizes(3)
contains
  !NOTE: is declared here
  pure real function merely_pure(x)
    real, intent(in) :: x
    merely_pure = x + shared
  end function
  simple real function reads(x)
    real, intent(in) :: x
    !ERROR: a simple subprogram cannot refer to 'shared', which is declared outside it
    reads = x + shared + size(sizes)
    !ERROR: 'merely_pure' is not simple, so a simple subprogram cannot call it
    reads = merely_pure(x)
  end function
  simple subroutine in_common(x)
    real, intent(out) :: x
    common /block/ y
    !ERROR: a simple subprogram cannot refer to 'y', which is in a common block
    x = y
  contains
    !ERROR: 'inner' is inside a simple procedure, so it must be simple
    pure subroutine inner
    end subroutine
  end subroutine
  subroutine points
    procedure(reads), pointer :: p
    !ERROR: it is not simple
    p => merely_pure
  end subroutine
end module

subroutine vectors(a, any_size)
  !NOTE: is declared here
  real :: a(4, 4)
  !NOTE: is declared here
  real, allocatable :: b(:, :)
  integer :: any_size(:)
  !ERROR: this vector has size 3, but the other has 2
  real :: c([1, 1]:[2, 2, 2])
  !ERROR: a bound must be a scalar integer
  real :: d([1, 1], 2)
  !ERROR: the size of this vector must be a constant
  x = a(@any_size)
  !ERROR: 'a' has rank 2, but is given 3 subscripts
  x = a(@[1, 2], 3)
  !ERROR: a multiple subscript needs an integer vector
  x = a(@1, 2)
  !ERROR: a multiple subscript can follow only an array
  x = sin(@[1])
  !ERROR: 'b' has rank 2, but is given bounds for 1 dimension
  allocate (b([3]))
end subroutine

subroutine enumerations
  enumeration type :: suit
    enumerator :: clubs, hearts
  end enumeration type
  enumeration type :: face
    enumerator :: jack
  end enumeration type
  !ERROR: cannot be extended
  type, extends(suit) :: trump
  end type
  !ERROR: CLASS needs an extensible type, but 'suit' is an enumeration
  class(suit), pointer :: any_suit
  type(suit) :: s
  !ERROR: cannot assign INTEGER(4) to TYPE(suit)
  s = 1
  !ERROR: the type has the ordinals 1 to 2, not 3
  s = suit(3)
  !ERROR: '==' is not defined for TYPE(suit) and TYPE(face)
  if (s == jack) return
  !ERROR: a value of an enumeration type needs an explicit format
  print *, s
  select case (s)
  !ERROR: this case is INTEGER(4), but the selector is TYPE(suit)
  case (1)
  end select
  ! An external function may have the name of the intrinsic.
  i = next(3)
end subroutine
