! RUN: %check_diagnostics %s -fopenmp
subroutine declarations
  type :: pair
    integer :: a, b
  end type
  integer :: other
  !ERROR: INTEGER(4) already has a reduction '+'
  !$omp declare reduction(+ : integer : omp_out = omp_out + omp_in)
  !NOTE: first declared here
  !$omp declare reduction(first : pair : omp_out%a = omp_in%a)
  !ERROR: TYPE(pair) already has a reduction 'first'
  !$omp declare reduction(first : real, pair : omp_out = omp_in)
  !ERROR: this statement of the reduction can use only 'omp_out' and 'omp_in', not 'other'
  !$omp declare reduction(biased : integer : omp_out = omp_in + other)
  !ERROR: this statement of the reduction must define 'omp_priv'
  !$omp declare reduction(unset : integer : omp_out = omp_in) initializer(omp_orig = 0)
end subroutine

subroutine clauses(given)
  type :: pair
    integer :: a, b
  end type
  !NOTE: 'given' is declared here
  integer, intent(in) :: given
  !NOTE: 'x' is declared here
  real :: x
  !NOTE: 'p' is declared here
  type(pair) :: p
  integer :: parts(4)
  !ERROR: 'x' is REAL(4), which has no reduction 'iand'
  !ERROR: 'p' is TYPE(pair), which has no reduction '+'
  !ERROR: cannot modify 'given', which is INTENT(IN)
  !$omp parallel reduction(iand: x) reduction(+: p, given, parts(1), parts(3:4))
  !$omp end parallel
  !ERROR: a structure component cannot be in REDUCTION
  !$omp parallel reduction(+: p%a)
  !$omp end parallel
  !ERROR: a TASK reduction needs PARALLEL, DO, SECTIONS or SCOPE
  !$omp simd reduction(task, +: x)
  do i = 1, 2
  end do
end subroutine

subroutine scans(sized)
  !NOTE: 'sized' is declared here
  real :: sized(*)
  !ERROR: 'sized' has an assumed size, so it cannot be in REDUCTION
  !$omp parallel reduction(+: sized)
  !$omp end parallel
  !ERROR: an INSCAN reduction needs a DO or SIMD construct
  !$omp parallel reduction(inscan, +: x)
  !$omp end parallel
  !ERROR: INSCAN needs a DO or SIMD construct with no ORDERED, SCHEDULE or other
  !$omp do reduction(inscan, +: x) schedule(static)
  do i = 1, 2
    x = x + 1
    !$omp scan inclusive(x)
    sized(i) = x
  end do
  !$omp simd reduction(inscan, +: x)
  do i = 1, 2
    x = x + 1
    !ERROR: 'y' is in no INSCAN reduction, so it cannot be in INCLUSIVE
    !$omp scan inclusive(x, y)
    sized(i) = x
  end do
end subroutine
