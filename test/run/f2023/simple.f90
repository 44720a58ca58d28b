! A SIMPLE procedure serves wherever a pure one does.
! RUN: %run_program
module shapes
  implicit none
  integer, parameter :: sides = 4
  real :: cache(3)
  abstract interface
    simple real function measure(x)
      real, intent(in) :: x
    end function
  end interface
contains
  simple elemental real function square(x)
    real, intent(in) :: x
    square = x**2
  end function
  simple real function perimeter(x)
    real, intent(in) :: x
    perimeter = sides * x + size(cache) - 3
  end function
  simple subroutine apply(f, x)
    procedure(measure) :: f
    real, intent(inout) :: x
    x = f(x) + square(x)
  end subroutine
end module

use shapes
real :: lengths(2) = [1, 2]
do concurrent (i = 1:2)
  call apply(perimeter, lengths(i))
end do
if (any(lengths /= [5, 12])) error stop
end
