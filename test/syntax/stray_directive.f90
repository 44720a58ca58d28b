! RUN: %check_diagnostics %s
!ERROR: IGNORE_TKR must be inside the procedure that it is for
!dir$ ignore_tkr x
subroutine send(x)
end subroutine
