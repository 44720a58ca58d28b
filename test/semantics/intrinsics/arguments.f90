! Keywords, types, kinds and ranks.
! RUN: %check_diagnostics %s
subroutine arguments(assumed, any_rank, n)
  implicit none
  integer :: n, i, v(3), m(2, 3), assumed(2, *)
  real :: x, any_rank(..)
  character(4) :: text
  x = atan(y=x, x=1.0) + max(a2=x, a1=1.0, a5=2.0) + sum(m, m > 0) + sum(array=v, dim=1) + size(assumed, 1)
  !ERROR: too many arguments for SQRT
  x = sqrt(x, x)
  !ERROR: SQRT has no argument 'y'
  x = sqrt(y=x)
  !ERROR: argument 'p' of MOD is missing
  i = mod(i)
  !ERROR: argument 'a' of MOD is given twice
  i = mod(i, a=2)
  !ERROR: argument 'x' of SQRT must be real or complex, not INTEGER(4)
  x = sqrt(i)
  !ERROR: argument 'p' of MOD must be INTEGER(4), not REAL(4)
  i = mod(i, x)
  !ERROR: argument 'fsource' of MERGE must be REAL(4) like 'tsource', not REAL(8)
  x = merge(x, 1d0, .true.)
  !ERROR: argument 'kind' of INT must be a constant
  i = int(x, n)
  !ERROR: argument 'kind' of REAL must be a kind of the result's type, not 5
  x = real(i, 5)
  !ERROR: argument 'array' of SUM must be an array
  i = sum(i)
  !ERROR: argument 'dim' of SUM must be from 1 to 2, not 3
  v = sum(m, 3)
  !ERROR: argument 'mask' of SUM must be a scalar or of rank 2, not of rank 1
  i = sum(m, v > 0)
  !ERROR: argument 'a2' of MAX must have extent 3 in dimension 1, not 2
  v = max(v, m(:, 1))
  !ERROR: argument 'shift' of CSHIFT must have extent 2 in dimension 1, not 3
  m = cshift(m, v, 2)
  !ERROR: argument 'matrix_b' of MATMUL must have extent 3 in dimension 1, not 2
  m = matmul(m, m)
  !ERROR: argument 'shape' of RESHAPE must have a constant size
  m = reshape(v, v(:n))
  !ERROR: argument 'source' of RESHAPE must have at least 6 elements, as there is no padding
  m = reshape(v, [2, 3])
  !ERROR: argument 'order' of RESHAPE must be a permutation of 1 to 2
  m = reshape(m, [2, 3], order=[1, 1])
  !ERROR: argument 'dim' of SIZE is needed for an assumed-size array
  i = size(assumed)
  !ERROR: argument 'array' of SUM must not be an assumed-size array
  i = sum(assumed)
  !ERROR: argument 'a' of ABS must not be of assumed rank
  x = abs(any_rank)
  !ERROR: argument 'pos' of BTEST must be from 0 to 31, not 32
  if (btest(i, 32)) return
  !ERROR: argument 'pos' of IBITS plus 'len' must be at most 32
  i = ibits(i, 30, 3)
  !ERROR: argument 'ncopies' of REPEAT must be at least 0, not -1
  text = repeat(text, -1)
  !ERROR: argument 'fsource' of MERGE must have length 4, not 1
  text = merge(text, 'a', n > 0)
  !ERROR: argument 'y' of CMPLX must be absent when 'x' is complex
  x = cmplx((1, 2), x)
  !ERROR: argument 'values' of DATE_AND_TIME must have at least 8 elements
  call date_and_time(values=v)
end subroutine
