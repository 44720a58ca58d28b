! RUN: %rflang -O2 -S -emit-llvm %s -o - | FileCheck %s
! RUN: %rflang -Ofast -flto=thin -S %s -o - | FileCheck %s
! Each of the calls that a procedure makes to itself gets a copy of the base case, however many there are.

! CHECK-LABEL: define {{.*}}@visit_(
! CHECK-COUNT-10: call void @leaf_(
recursive subroutine visit(children, node)
  integer, intent(in) :: children(9, *)
  integer, value :: node
  if (children(1, node) == 0) then
    call leaf
    return
  end if
  do i = 1, 9
    call visit(children, children(i, node))
  end do
end subroutine
