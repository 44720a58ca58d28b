! RUN: %check_diagnostics %s
subroutine missing_end_do
  if (x > 0) then
    !NOTE: the DO loop starts here
    do i = 1, 2
  !ERROR: expected END DO before END IF
  end if
end

subroutine missing_label
  !NOTE: the DO loop starts here
  do 10 i = 1, 2
!ERROR: expected the label 10 before END
end

subroutine stray
  do i = 1, 2
  !ERROR: END IF is outside any IF construct
  end if
end

subroutine misspelt
  !ERROR: expected THEN or a statement
  if (x > 0)
  else
  end if
end

!NOTE: the subroutine starts here
subroutine names
  outer: do
  !ERROR: END DO must repeat the name 'outer'
  end do
  !NOTE: the IF construct starts here
  if (x > 0) then
  !ERROR: 'test' cannot be the name of the IF construct, which has none
  end if test
!ERROR: 'name' is not the name of the subroutine 'names'
end subroutine name

!NOTE: the function starts here
function kinds()
!ERROR: expected END FUNCTION, but found END SUBROUTINE
end subroutine

subroutine order
  !NOTE: it must come before this statement
  integer :: i
  !ERROR: IMPLICIT NONE must come before the declarations
  implicit none
  !NOTE: it must come before this statement
  i = 1
  !ERROR: a declaration cannot follow an executable statement
  real :: x
  real :: y
end

subroutine contents
  if (x > 0) then
  !NOTE: that branch starts here
  else
  !ERROR: no branch can follow the one that has no condition
  else if (x < 0) then
    !ERROR: ENTRY can stand only in a subprogram, outside its constructs
    entry other
  end if
  select case (i)
    !ERROR: expected CASE before this statement
    i = 1
  case (1)
  end select
  where (a > 0)
    !ERROR: a WHERE construct can hold only assignments
    call s
  end where
contains
  subroutine inner
  !ERROR: an internal subprogram cannot contain subprograms
  contains
  end subroutine
end

!NOTE: the module starts here
module m
  !ERROR: a module cannot have executable statements
  x = 1
  integer :: i
!ERROR: expected END MODULE or CONTAINS before this subprogram
subroutine s
end subroutine
end module
