! RUN: %check_diagnostics %s
subroutine operators(i, x, z, flag, text, wide, two, three, square)
  integer :: i
  real :: x, two(2), three(3), square(2, 2)
  complex :: z
  logical :: flag
  character(4) :: text
  character(4, 4) :: wide
  z = -i**2 + x*z**i/2d0
  flag = z == 1 .and. .not. text < 'a' // text .xor. flag
  i = (flag ? 1 : x > 0 ? 2 : 3)
  !ERROR: '+' is not defined for CHARACTER
  text = text + text
  !ERROR: '//' is not defined for CHARACTER
  text = text // wide
  !ERROR: '==' is not defined for LOGICAL(4) and LOGICAL(4)
  flag = flag == .true.
  !ERROR: '<' is not defined for COMPLEX(4) and INTEGER(4)
  flag = z < 1
  !ERROR: '.not.' is not defined for INTEGER(4)
  flag = .not. i
  !ERROR: '.cross.' is not defined for REAL(4) and REAL(4)
  x = x .cross. x
  !ERROR: the operands of '*' have different extents, 2 and 3
  two = 1 + two*three
  !ERROR: the operands of '-' have different ranks, 1 and 2
  two = two - square
  !ERROR: the values of a conditional expression must be alike, not INTEGER(4) and REAL(4)
  x = (flag ? 1 : 2.0)
  !ERROR: 3 is not a kind of INTEGER
  i = 1_3
  !WARNING: overrides its exponent letter
  x = 1d0_4
end subroutine
