! RUN: %rflang_fc1 -O2 -fdebug-dump-ir %s | FileCheck %s
! RUN: not %rflang_fc1 -fdebug-dump-ir-after=nothing %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN
! UNKNOWN: error: there is no pass 'nothing'; the passes are specialize,
! Loop nests and array statements reach the passes with a subscript for each dimension.

! CHECK-LABEL: function external @transposed_(
! CHECK: loop
! CHECK: loop
! CHECK: element %{{[0-9]+}}(%{{[0-9]+}} by 1:i64, %{{[0-9]+}} by %{{[0-9]+}}) scale 4
subroutine transposed(n, a, b)
  real :: a(n, n), b(n, n)
  do j = 1, n
    do i = 1, n
      a(i, j) = b(j, i)
    end do
  end do
end subroutine

! CHECK-LABEL: function external @corner_(
! CHECK: loop [[J:%[0-9]+]]: i64 below 5:i64
! CHECK: loop [[I:%[0-9]+]]: i64 below 4:i64 independent
! CHECK: element %0([[I]] by 1:i64, [[J]] by 9:i64) scale 4
subroutine corner(a)
  real :: a(9, 9)
  a(:4, :5) = 1
end subroutine

! CHECK-LABEL: function external @whole_(
! CHECK: loop [[J:%[0-9]+]]: i64 below 5:i64 contiguous
! CHECK: loop [[I:%[0-9]+]]: i64 below 4:i64 independent
! CHECK: element %0([[I]] by 1:i64, [[J]] by 4:i64) scale 4
subroutine whole(a)
  real :: a(4, 5)
  a = a + 1
end subroutine
