! RUN: %check_diagnostics %s
!NOTE: 'by_shape' is declared here
subroutine by_shape(a)
  real :: a(:)
end subroutine

!NOTE: 'plain' is declared here
!NOTE: 'plain' is declared here
!NOTE: 'plain' is declared here
subroutine plain(n)
end subroutine

!NOTE: 'count_all' is declared here
!NOTE: 'count_all' is declared here
integer function count_all()
  count_all = 0
end function

program caller
  real :: a(2) = 0
  call plain(1)
  !WARNING: argument 'n' of 'plain' must be INTEGER(4), not REAL(4)
  call plain(1.0)
  !WARNING: 'plain' takes 1 argument, not 2
  call plain(1, 2)
  !ERROR: 'by_shape' has the assumed-shape or assumed-rank argument 'a', so it needs an explicit interface
  call by_shape(a)
  !ERROR: 'count_all' returns INTEGER(4), but is REAL(4) here
  a = count_all()
end program

!NOTE: 'listed' is declared here
function listed()
  real :: listed(2)
  listed = 0
end function

subroutine confused
  !ERROR: 'count_all' is a function, not a subroutine
  call count_all
  !ERROR: 'plain' is a subroutine, not a function
  x = plain(1)
  !ERROR: 'listed' has a result that is not a plain scalar, so it needs an explicit interface
  x = listed()
end subroutine
