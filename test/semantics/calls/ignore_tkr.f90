! RUN: %check_diagnostics %s
program ignore_tkr
  interface send
    subroutine send_any(buffer, count)
      !dir$ ignore_tkr buffer, (k) count
      real :: buffer(*)
      !NOTE: 'count' is declared here
      integer :: count
    end subroutine
  end interface
  complex :: grid(2, 2) = 0
  call send(grid, 4_8)
  call send('text', 1)
  !ERROR: argument 'count' of 'send_any' must be INTEGER(4), not REAL(4)
  call send_any(grid, 4.0)
end program
