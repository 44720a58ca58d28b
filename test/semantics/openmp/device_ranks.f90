! REQUIRES: x86_64-host
! RUN: %check_diagnostics %s %offload -c
subroutine assumed_rank(a, n)
  real :: a(..)
  !ERROR: not yet implemented: a variable of assumed rank, or with length parameters that vary, in a target region
  !$omp target map(from: n)
  n = size(a)
  !$omp end target
end subroutine
