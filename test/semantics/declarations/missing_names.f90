! RUN: %check_diagnostics %s
! A name that a module lacks is reported once.
module without_helpers
end module

pure subroutine calls_what_is_missing(n)
  !ERROR: module 'without_helpers' has nothing named 'helper'
  use without_helpers, only: helper
  integer, intent(out) :: n
  n = helper(1)
  call helper(n)
end subroutine
