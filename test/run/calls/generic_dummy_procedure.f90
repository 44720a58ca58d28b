! Only its execution part shows that a dummy argument of a specific procedure is a procedure.
! RUN: %run_program
module m
  interface apply
    module procedure apply_once
  end interface
  interface kind_of
    module procedure of_number, of_function
  end interface
contains
  subroutine check
    call apply(halve, y)
    if (y /= 2) error stop 1
    if (kind_of(halve) /= 2 .or. kind_of(y) /= 1) error stop 2
  end subroutine
  subroutine apply_once(f, y)
    y = f(4.0)
  end subroutine
  integer function of_number(x)
    of_number = nint(x) - 1
  end function
  integer function of_function(f)
    real, external :: f
    of_function = nint(f(4.0))
  end function
  function halve(x)
    halve = x/2
  end function
end module

use m
call check
end
