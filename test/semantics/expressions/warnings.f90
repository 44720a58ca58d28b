! RUN: %check_diagnostics %s -Wall -Wextra
!WARNING: the dummy argument 'spare' is never used
subroutine precision_loss(x, d, n, text, spare)
  real :: x
  double precision :: d
  character(3) :: text
  !WARNING: the variable 'idle' is never used
  integer :: idle, k
  d = 0.5*d + x
  x = 0.25d0
  n = sum([(k, k = 1, 3)])
  if (x == 0) n = 2.0
  !WARNING: 0.1 has only the precision of the default kind
  d = 0.1*d
  !WARNING: the conversion from REAL(8) to REAL(4) may change the value
  x = d
  !WARNING: this comparison of floating-point values is exact
  if (x == d) n = 0
  !WARNING: a string of length 4 is cut to 3
  !WARNING: the label 10 is never used
10 text = 'four'
end subroutine

subroutine first_use(values, answer)
  real :: values(3), answer, previous, shaped(2)
  !NOTE: 'total' is declared here
  real :: total
  answer = size(shaped)
  do i = 1, 3
    if (i > 1) answer = previous
    previous = values(i)
    !WARNING: 'total' is used before it is given a value
    total = total + values(i)
  end do
end subroutine

!WARNING: the result of 'gamma' is never given a value
!WARNING: 'gamma' is also the name of an intrinsic procedure
real function gamma()
end function
