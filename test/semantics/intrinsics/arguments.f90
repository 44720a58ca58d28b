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
  !ERROR: argument 'y' of DIM must be INTEGER(4), not REAL(4)
  i = dim(i, x)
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

subroutine arrays(assumed, cube, deep)
  type :: pair
    integer :: a, b
  end type
  integer :: assumed(2, *), cube(2, 2, 2), deep(1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1), v(2)
  type(pair) :: pairs(2)
  !ERROR: argument 'matrix_a' of MATMUL must have rank 1 or 2
  print *, matmul(cube, v)
  !ERROR: argument 'matrix_b' of MATMUL must have rank 2 when 'matrix_a' has rank 1
  print *, matmul(v, v)
  !ERROR: argument 'vector_b' of DOT_PRODUCT must be numeric
  print *, dot_product(v, v > 0)
  !ERROR: argument 'vector_b' of DOT_PRODUCT must be logical
  print *, dot_product(v > 0, v)
  !ERROR: argument 'matrix' of TRANSPOSE must have rank 2
  print *, transpose(v)
  !ERROR: argument 'value' of FINDLOC must be comparable with INTEGER(4)
  print *, findloc(v, 'a')
  !ERROR: argument 'boundary' of EOSHIFT is needed for an array of a derived type
  print *, eoshift(pairs, 1)
  !ERROR: argument 'shape' of RESHAPE must have from 1 to 15 elements
  print *, reshape(v, [integer ::])
  !ERROR: argument 'source' of SPREAD must have a rank below 15
  print *, spread(deep, 1, 2)
  !ERROR: argument 'dim' of SPREAD must be from 1 to 2, not 3
  print *, spread(v, 3, 2)
  !ERROR: argument 'mold' of TRANSFER must not have elements of size zero
  print *, transfer(v, [''])
  !ERROR: argument 'dim' of SIZE must not be the last dimension of an assumed-size array
  print *, size(assumed, 2)
  !ERROR: argument 'source' of SHAPE must not be an assumed-size array
  print *, shape(assumed)
  !ERROR: argument 'get' of RANDOM_SEED must be the only argument
  call random_seed(size=n, get=cube(:, 1, 1))
  !WARNING: argument 'put' of RANDOM_SEED should have at least 8 elements
  call random_seed(put=v)
end subroutine

subroutine scalars(i, x)
  type :: packed
    sequence
    integer :: n
  end type
  type :: row(n)
    integer, len :: n
    real :: cells(n)
  end type
  type(row(2)) :: short
  real, pointer :: link
  !ERROR: argument 'round' of OUT_OF_RANGE needs a real 'x' and an integer 'mold'
  print *, out_of_range(i, 1_1, .true.)
  !ERROR: argument 'c' of ICHAR must have length 1, not 0
  print *, ichar('')
  !ERROR: argument 'a' of ABS must be integer, real or complex, not NULL()
  print *, abs(null())
  !ERROR: argument 'a' of ABS must not be a null pointer
  print *, abs(null(link))
  !ERROR: MAX0 is for INTEGER(4), not CHARACTER
  print *, max0('a', 'b')
  !ERROR: must be a variable or a procedure
  print *, loc(i + 1)
  !ERROR: argument 'a' of SAME_TYPE_AS must be of an extensible type
  print *, same_type_as(packed(1), packed(2))
  print *, storage_size(short)
end subroutine
