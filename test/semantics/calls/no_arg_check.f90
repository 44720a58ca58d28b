! RUN: %check_diagnostics %s
program no_arg_check
  interface
    subroutine swap(one, other, count)
      !GCC$ ATTRIBUTES NO_ARG_CHECK :: one
      !dir$ attributes no_arg_check :: other
      !GCC$ ATTRIBUTES CDECL :: swap
      type(*) :: one(*)
      integer :: other
      !NOTE: 'count' is declared here
      integer :: count
    end subroutine
  end interface
  complex :: grid(2, 2) = 0
  call swap(1.0, grid, 1)
  !ERROR: argument 'count' of 'swap' must be INTEGER(4), not REAL(4)
  call swap(grid, 'text', 4.0)
end program
