! RUN: %check_diagnostics %s
subroutine ranks(assumed)
  real, rank(15) :: assumed
  !ERROR: a rank must be between 0 and 15, not 16
  real, rank(16), allocatable :: vast
  !ERROR: a rank must be between 0 and 15, not -1
  real, rank(-1), pointer :: negative
  !ERROR: only one of RANK and DIMENSION
  real, rank(1), dimension(:), allocatable :: twice
end subroutine
