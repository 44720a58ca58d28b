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
