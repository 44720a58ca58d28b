! RUN: %check_diagnostics %s
program main
  interface
    subroutine send(buffer, count)
      !dir$ ignore_tkr
      real :: buffer
      !NOTE: 'count' is declared here
      integer, value :: count
    end subroutine
  end interface
  call send([1, 2], 2)
  !ERROR: must be INTEGER(4), not REAL(8)
  call send([1, 2], 2d0)
end program
