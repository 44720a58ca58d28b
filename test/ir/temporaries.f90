! RUN: %rflang_fc1 -O2 -fdebug-dump-ir %s | FileCheck %s
! Assignments that read their own variable, and yet need no copy of the whole value.

! CHECK-LABEL: function external @append_element_(
! CHECK-NOT: _allocate(
! CHECK: _grow(
! CHECK-NOT: _allocate(
subroutine append_element(a, x)
  real, allocatable :: a(:)
  a = [a, x]
end subroutine

! CHECK-LABEL: function external @append_text_(
! CHECK: _grow(
subroutine append_text(s)
  character(:), allocatable :: s
  s = s // '.'
end subroutine

! CHECK-LABEL: function external @shift_(
! CHECK-NOT: _allocate(
! CHECK: loop
! CHECK-NOT: loop
subroutine shift(n, a)
  real :: a(n)
  a(2:n) = a(1:n - 1) + 1
end subroutine

! CHECK-LABEL: function external @masked_(
! CHECK-NOT: _allocate(
! CHECK: loop
! CHECK-NOT: loop
subroutine masked(n, a, b)
  real :: a(n), b(n)
  where (a > 0)
    a = 1
    b = 2
  elsewhere
    b = 3
  end where
end subroutine

! CHECK-LABEL: function external @result_in_place_(
! CHECK: call @values_([[A:\$[0-9]+]])
! CHECK-NEXT: call @show_([[A]])
subroutine result_in_place
  interface
    function values()
      real :: values(100)
    end function
  end interface
  real :: a(100)
  a = values()
  call show(a)
end subroutine
