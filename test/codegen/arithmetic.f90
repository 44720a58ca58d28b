! Complex arithmetic, powers and the maths library at run time, for every real kind.
! RUN: %run_program -I %S/Inputs
program arithmetic
  call single()
  call double()
  call extended()
  call quadruple()
end program

subroutine single()
  integer, parameter :: k = 4
  include 'arithmetic.inc'
end subroutine

subroutine double()
  integer, parameter :: k = 8
  include 'arithmetic.inc'
end subroutine

subroutine extended()
  integer, parameter :: k = selected_real_kind(18)
  include 'arithmetic.inc'
end subroutine

subroutine quadruple()
  integer, parameter :: k = 16
  include 'arithmetic.inc'
end subroutine
