! RUN: %check_diagnostics %s
subroutine vast(borrowed)
  real :: borrowed(10_8**10, 10_8**10), empty(10_8**10, 10_8**10, 0)
  !ERROR: 'grid' is too large: it exceeds the limit of 2**62 bytes
  real, save :: grid(10_8**10, 10_8**10)
end
