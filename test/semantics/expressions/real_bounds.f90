! RUN: %check_diagnostics %s
subroutine real_bounds(limit)
  real :: limit, values(5)
  real, allocatable :: heap(:)
  !WARNING: a subscript is real, so it is truncated to an integer
  values(limit) = 0
  !WARNING: a part of a subscript triplet is real, so it is truncated to an integer
  values(:limit) = 0
  !WARNING: a bound is real, so it is truncated to an integer
  allocate (heap(limit))
  !ERROR: a bound must be a scalar integer, not LOGICAL(4)
  allocate (heap(.true.))
end subroutine
