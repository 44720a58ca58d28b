! What Fortran promises reaches LLVM.
! RUN: %rflang -O1 -S -emit-llvm %s -o - | FileCheck %s
! RUN: %rflang -O1 -fwrapv -S -emit-llvm %s -o - | FileCheck %s --check-prefix=WRAP

! CHECK-LABEL: @dummies_(ptr noalias
! CHECK: ret i32 1
integer function dummies(i, j)
  i = 1
  j = 2
  dummies = i
end function

! CHECK-LABEL: @targets_(
! CHECK: [[I:%.*]] = load i32
! CHECK: ret i32 [[I]]
integer function targets(i, j)
  integer, target :: i, j
  i = 1
  j = 2
  targets = i
end function

! CHECK-LABEL: @members_(
! CHECK: getelementptr inbounds
! CHECK: ret i32 1
integer function members(k)
  common /shared/ list(10), last
  last = 1
  list(k) = 2
  members = last
end function

! CHECK-LABEL: @grows_(
! CHECK-NEXT: ret i32 1
! WRAP-LABEL: @grows_(
! WRAP: icmp ne i32 {{.*}}, 2147483647
logical function grows(i)
  grows = i + 1 > i
end function

! CHECK-LABEL: @types_(
! CHECK: ret i32 1
integer function types(i, x)
  integer, pointer :: i
  real, pointer :: x
  i = 1
  x = 2
  types = i
end function

! CHECK-LABEL: @halves_(ptr noalias
function halves(x)
  real, target :: x(2)
  real :: halves(2)
  halves = x / 2
end function

! CHECK-LABEL: @unseen_(
! CHECK: call void @other_()
! CHECK: load i32
integer function unseen(i)
  i = 1
  call other
  unseen = i
end function

! CHECK-LABEL: @scratch_(
! CHECK-NOT: call {{.*}}@rflang2_
! CHECK: ret i32 7
integer function scratch()
  integer, allocatable :: i
  i = 7
  scratch = i
end function

! CHECK: attributes #0 = { {{.*}}nounwind
