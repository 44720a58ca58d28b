! RUN: %check_diagnostics %s -fopenmp
module declarative
  !NOTE: 'alias' is declared here
  !NOTE: 'hosted' is declared here
  !NOTE: 'hosted' is declared here
  real :: list(2), hosted, alias, other
  !NOTE: 'own' is declared here
  integer :: own
  equivalence (alias, other)
  common /pool/ member
  !$omp threadprivate(own)
  !ERROR: only a whole variable can be in THREADPRIVATE
  !$omp threadprivate(list(1))
  !ERROR: 'alias' is in an EQUIVALENCE statement, so it cannot be in THREADPRIVATE
  !$omp threadprivate(alias)
  !ERROR: DECLARE TARGET can name only whole variables, common blocks and procedures
  !$omp declare target (/pool/, list(1))
  !ERROR: 'own' is threadprivate, so it cannot be in DECLARE TARGET
  !$omp declare target (own)
  !ERROR: DECLARE SIMD must be in a procedure or an interface body
  !$omp declare simd
  !ERROR: DECLARE MAPPER needs a derived type
  !$omp declare mapper (real :: x) map(x)
  type :: pair
    real :: a, b
  end type
  !ERROR: type 'pair' has no component or binding named 'c'
  !$omp declare mapper (pair :: it) map(it%a, it%c)
contains
  subroutine inner
    !ERROR: 'hosted' is not declared in this scope, so it cannot be in THREADPRIVATE
    !$omp threadprivate(hosted)
    !ERROR: no COMMON statement here declares /pool/
    !$omp threadprivate(/pool/)
    block
      !ERROR: REQUIRES cannot be in a BLOCK construct
      !$omp requires atomic_default_mem_order(relaxed)
    end block
  end subroutine
  subroutine lanes(i, n)
    !$omp declare simd (lanes) simdlen(4) uniform(n) linear(i : n)
    !ERROR: 'inner' is not the procedure that this DECLARE SIMD is in
    !$omp declare simd (inner)
    !ERROR: this step of LINEAR must be a constant or a dummy argument
    !$omp declare simd linear(i : n + 1)
    !ERROR: 'hosted' is not a dummy argument, so it cannot be in UNIFORM
    !$omp declare simd uniform(hosted)
  end subroutine
end module
