! REQUIRES: x86-registered-target
! DEFINE: %{emit} = %rflang --target=x86_64-unknown-linux-gnu -O2 -march=haswell -S -emit-llvm %s -o -
! RUN: %{emit} | FileCheck %s --check-prefixes=CHECK,VERSIONED
! RUN: %{emit} -fno-version-loops-for-stride | FileCheck %s --check-prefixes=CHECK,PLAIN

! The sums of four columns are made at once, each in order.
! CHECK-LABEL: @column_sums_(
! CHECK: fadd <4 x double>
subroutine column_sums(m, n, a, y)
  real(8) :: a(m, n), y(n)
  do j = 1, n
    do i = 1, m
      y(j) = y(j) + a(i, j)
    end do
  end do
end subroutine

! CHECK-LABEL: @strided_(
! VERSIONED: store <4 x double>
! PLAIN-NOT: store <4 x double>
subroutine strided(x)
  real(8) :: x(:)
  x = 3*x
end subroutine

! Neither loop needs a test for overlap.
! CHECK-LABEL: @apart_(
! CHECK-NOT: {{ptrtoint|icmp ult ptr}}
! CHECK: store <4 x double>
! CHECK-NOT: {{ptrtoint|icmp ult ptr}}
subroutine apart(x, y, n)
  real(8), allocatable :: x(:), y(:)
  x = x + y
  do i = 1, n
    x(i) = 3*y(i + 1)
  end do
end subroutine

! The test for overlap is made for each pair of columns.
! CHECK-LABEL: @rotate_(
! CHECK: phi
! CHECK: icmp ult
! CHECK: store <4 x double>
subroutine rotate(m, n, lda, a)
  real(8) :: a(lda, *), t
  do j = 1, n - 1
    do i = 1, m
      t = a(i, j + 1)
      a(i, j + 1) = t - a(i, j)
      a(i, j) = t + a(i, j)
    end do
  end do
end subroutine
