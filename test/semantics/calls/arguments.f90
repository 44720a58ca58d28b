! RUN: %check_diagnostics %s
module procedures
  implicit none
contains
  !NOTE: 'scale_by' is declared here
  !NOTE: 'scale_by' is declared here
  !NOTE: 'scale_by' is declared here
  !NOTE: 'scale_by' is declared here
  !NOTE: 'scale_by' is declared here
  subroutine scale_by(values, factor)
    !NOTE: 'values' is declared here
    real, intent(inout) :: values(:)
    !NOTE: 'factor' is declared here
    real, intent(in), optional :: factor
  end subroutine
  subroutine fill(block)
    !NOTE: 'block' is declared here
    !NOTE: 'block' is declared here
    !NOTE: 'block' is declared here
    real :: block(4)
  end subroutine
  subroutine own(list, link)
    !NOTE: 'list' is declared here
    real, allocatable :: list(:)
    !NOTE: 'link' is declared here
    real, pointer :: link
  end subroutine
  !NOTE: 'f' is declared here
  subroutine apply(f)
    interface
      real function f(x)
        real, intent(in) :: x
      end function
    end interface
  end subroutine
  !NOTE: 'whole' is declared here
  integer function whole(x)
    real, intent(in) :: x
    whole = int(x)
  end function
  elemental subroutine copy(from, to)
    real, intent(in) :: from
    real, intent(out) :: to
    to = from
  end subroutine
end module

program arguments
  use procedures
  implicit none
  intrinsic :: sin
  real :: three(3), square(2, 2), x
  real, allocatable :: list(:)
  real, pointer :: link
  call scale_by(factor=2.0, values=three)
  call scale_by(three, null())
  call fill(square)
  call fill(square(1, 1))
  call own(list, link)
  call apply(sin)
  call copy(x, square)
  !ERROR: 'scale_by' needs the argument 'values'
  call scale_by(factor=2.0)
  !ERROR: 'scale_by' takes 2 arguments, not 3
  call scale_by(three, 1.0, 2.0)
  !ERROR: 'scale_by' has no argument named 'facter'
  call scale_by(three, facter=2.0)
  !ERROR: is given its argument 'values' twice
  call scale_by(three, values=three)
  !ERROR: this argument needs a keyword
  call scale_by(values=three, 2.0)
  !ERROR: argument 'factor' of 'scale_by' must be REAL(4), not INTEGER(4)
  call scale_by(three, 2)
  !ERROR: must be a rank-1 array of REAL(4), not a rank-2 array of REAL(4)
  call scale_by(square)
  !ERROR: is INTENT(INOUT) and cannot take this expression, which is not a variable
  call scale_by(2*three)
  !ERROR: cannot take a section with a vector subscript
  call scale_by(three([1, 2]))
  !ERROR: has 4 elements, but is given only 3
  call fill(three)
  !ERROR: has 4 elements, but is given only 2
  call fill(square(1, 2))
  !ERROR: must be a rank-1 array of REAL(4), not REAL(4)
  call fill(x)
  !ERROR: argument 'list' of 'own' must be an allocatable variable
  !ERROR: argument 'link' of 'own' must be a pointer
  call own(three, x)
  !ERROR: does not match 'whole': the result differs in type
  call apply(whole)
  !ERROR: argument 'to' of 'copy' is defined, so it must be an array if another is
  call copy(three, x)
  !ERROR: the arguments of the elemental 'copy' have different ranks
  call copy(three, square)
  !ERROR: 'whole' is a function, not a subroutine
  call whole(x)
  !ERROR: 'scale_by' is a subroutine, not a function
  x = scale_by(three)
  !ERROR: an argument keyword needs an explicit interface for 'elsewhere'
  call elsewhere(x=1)
end program

module dummies
  implicit none
  type :: active
  contains
    procedure, nopass :: plain
  end type
contains
  subroutine plain(x)
    !NOTE: 'x' is declared here
    !NOTE: 'x' is declared here
    !NOTE: 'x' is declared here
    !NOTE: 'x' is declared here
    real :: x
  end subroutine
  subroutine shaped(list)
    !NOTE: 'list' is declared here
    real :: list(:)
  end subroutine
  subroutine sequence(list)
    !NOTE: 'list' is declared here
    !NOTE: 'list' is declared here
    type(active) :: list(*)
  end subroutine
  subroutine untyped(anything)
    !NOTE: 'anything' is declared here
    !NOTE: 'anything' is declared here
    type(*) :: anything(..)
  end subroutine
  subroutine renew(link)
    !NOTE: 'link' is declared here
    real, pointer, intent(out) :: link
  end subroutine
  subroutine aim(link)
    !NOTE: 'link' is declared here
    real, pointer :: link
  end subroutine
  subroutine aim_at_text(link)
    !NOTE: 'link' is declared here
    !NOTE: 'link' is declared here
    character(2), pointer :: link
  end subroutine
  subroutine aim_at_any_text(link)
    !NOTE: 'link' is declared here
    character(*), pointer :: link
  end subroutine
  subroutine aim_at_anything(link)
    !NOTE: 'link' is declared here
    class(*), pointer :: link
  end subroutine
  subroutine watch(list)
    !NOTE: 'list' is declared here
    real, volatile :: list(*)
  end subroutine
  !NOTE: 'branch' is declared here
  subroutine branch(x, *)
    real :: x
  end subroutine
end module

subroutine data_arguments(sized, gaps, object, objects, opaque)
  use dummies
  real :: sized(*)
  type(active) :: gaps(:)
  class(active) :: object, objects(2)
  type(*) :: opaque
  real, volatile :: changing(4)
  real, pointer :: link
  integer, pointer :: other
  character(3), pointer :: word
  character(:), pointer :: text
  !ERROR: argument 'x' of 'plain' must be a scalar, not a rank-1 array of REAL(4)
  call plain(changing)
  !ERROR: has an assumed shape, so it cannot take an assumed-size array
  call shaped(sized)
  !ERROR: is an array, so it cannot take an element of an array that may have gaps
  call sequence(gaps(1))
  !ERROR: is an array, so it cannot take a polymorphic scalar
  call sequence(objects(1))
  !ERROR: has an assumed type, so it cannot take one with parameters, bindings or finalizers
  call untyped(object)
  !ERROR: has an assumed rank, so an assumed-type actual argument must have an assumed shape or rank
  call untyped(opaque)
  !ERROR: is VOLATILE or ASYNCHRONOUS and contiguous, so its actual argument must be simply contiguous
  call watch(changing(::2))
  !ERROR: argument 'link' of 'aim_at_text' must have length 2, not 3
  call aim_at_text(word)
  !ERROR: and its actual argument must both have a deferred length, or neither
  call aim_at_text(text)
  !ERROR: argument 'link' of 'aim_at_anything' must be exactly CLASS(*), not REAL(4)
  call aim_at_anything(link)
  !ERROR: is not a pointer, allocatable or optional, so it cannot be NULL()
  call plain(null())
  !ERROR: argument 'link' of 'renew' is defined, so it cannot be NULL()
  call renew(null())
  !ERROR: takes its rank or length from the actual argument, so NULL() needs a MOLD
  call aim_at_any_text(null())
  !ERROR: argument 'link' of 'aim' must be REAL(4), not INTEGER(4)
  call aim(null(other))
  call aim(null(link))
end subroutine

subroutine argument_forms(flag, any_rank, opaque, anything)
  use dummies
  logical :: flag
  real :: any_rank(..), x
  type(*) :: opaque
  !NOTE: 'anything' is declared here
  class(*) :: anything
  !ERROR: not an assumed-rank array of REAL(4)
  call plain(any_rank)
  !ERROR: a range can follow only an array or a string
  call plain(1:2)
  !ERROR: '*' is not an actual argument
  call plain(*)
  !ERROR: 'plain' has no alternate return in this position
  call plain(*10)
  !ERROR: 'branch' has an alternate return in this position
  call branch(x, x)
  !ERROR: 'branch' needs a label for each alternate return
  call branch(x)
  !ERROR: a function has no alternate returns
  x = elsewhere(*10)
  !ERROR: the arguments of the intrinsic 'sqrt' must be expressions
  x = sqrt(%val(x))
  !ERROR: the operand of %VAL must be a scalar that is not polymorphic
  call outside(%val(anything))
  !ERROR: a BOZ argument needs an explicit interface for 'outside'
  call outside(z'1')
  !ERROR: NULL() as an argument needs an explicit interface for 'outside'
  call outside(null())
  !ERROR: an assumed-rank argument needs an explicit interface for 'outside'
  call outside(any_rank)
  !ERROR: an assumed-type argument needs an explicit interface for 'outside'
  call outside(opaque)
  !ERROR: .NIL. needs an explicit interface for 'outside'
  call outside((flag ? x : .nil.))
  !ERROR: argument 'x' of 'plain' is not optional, so it cannot be .NIL.
  call plain((flag ? x : .nil.))
  !ERROR: a conditional argument needs a choice other than .NIL.
  call plain((flag ? .nil. : .nil.))
  !ERROR: is missing
  x = max(x, (flag ? x : .nil.))
10 end subroutine

subroutine callees(list)
  abstract interface
    !NOTE: 'action' is declared here
    subroutine action
    end subroutine
  end interface
  intrinsic :: sin, cpu_time
  !NOTE: 'list' is declared here
  !NOTE: 'x' is declared here
  real :: list(2), x
  !NOTE: 'group' is declared here
  namelist /group/ x
  !ERROR: 'action' is an abstract interface and cannot be called
  call action
  !ERROR: 'list' is not a subroutine
  call list
  !ERROR: 'group' is not a function
  x = group(1)
  !ERROR: the intrinsic 'sin' is a function, not a subroutine
  call sin(x)
  !ERROR: the intrinsic 'cpu_time' is a subroutine, not a function
  x = cpu_time(x)
  !ERROR: 'x' is not an object of a derived type, so it has no procedure 'act'
  call x%act
end subroutine
