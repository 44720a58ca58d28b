! A Cray pointer to a procedure, whether that is declared before the POINTER statement or after it.
! RUN: %run_program
module tables
  implicit none
  interface
    real function rule(x)
      real, intent(in) :: x
    end function
  end interface
  pointer (chosen, rule)
contains
  real function half(x)
    real, intent(in) :: x
    half = x/2
  end function
  real function applied(f)
    procedure(half) :: f
    applied = f(8.0)
  end function
end module

program pointees
  use tables
  implicit none
  pointer (address, action)
  external action, increase, clear
  integer :: n

  n = 4
  address = loc(increase)
  call action(n)
  if (n /= 5 .or. loc(action) /= address) error stop 1
  address = loc(clear)
  call from_inside
  if (n /= 0) error stop 2
  chosen = loc(half)
  if (rule(3.0) /= 1.5 .or. applied(rule) /= 4) error stop 3
contains
  subroutine from_inside
    call action(n)
  end subroutine
end program

subroutine increase(n)
  n = n + 1
end

subroutine clear(n)
  n = 0
end
