! Each construct and branch in the tree of statements.
! RUN: %rflang_fc1 -fdebug-dump-pft %s | FileCheck %s
program branches
  integer, allocatable :: list(:)
  allocate (list(2))
  do i = 1, 2
    if (i == 1) then
      cycle
    else if (i == 2) then
      exit
    else
      go to 10
    end if
  end do
  select case (i)
  case (1)
    call inner
  end select
  where (list > 0)
    list = 0
  end where
  sync all
10 stop
contains
  subroutine inner
    return
  end subroutine
end program

! CHECK: 1 Program branches
! CHECK-NEXT: 1 AllocateStmt
! CHECK: 2 ^NonLabelDoStmt -> 10
! CHECK: 3 ^IfThenStmt -> 5
! CHECK-NEXT: 4 ^CycleStmt! -> 10
! CHECK-NEXT: 5 ^ElseIfStmt -> 7
! CHECK-NEXT: 6 ^ExitStmt! -> 11
! CHECK-NEXT: 7 ^ElseStmt
! CHECK-NEXT: 8 GotoStmt! -> 19
! CHECK: 10 ^EndDoStmt -> 2
! CHECK: 11 ^SelectCaseStmt -> 12
! CHECK-NEXT: 12 ^CaseStmt -> 14
! CHECK: <<WhereConstruct>>
! CHECK: 18 SyncAllStmt
! CHECK-NEXT: 19 ^StopStmt!
! CHECK: Contains
! CHECK-NEXT: 2 Subroutine inner
! CHECK-NEXT: 1 ReturnStmt!
