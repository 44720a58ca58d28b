! REQUIRES: x86-registered-target
! RUN: %rflang --target=x86_64-linux-gnu -O2 -march=haswell -ffp-contract=off -S -emit-llvm %s -o - | FileCheck %s
! Ordered sums for several iterations of the outer loop run side by side, where those do not depend on each other.

! CHECK-LABEL: define {{.*}} @independent_(
! CHECK: fadd {{.*}}<4 x double>
subroutine independent(n, x, y)
  real(8) :: x(n), y(n), total
  do i = 1, n
    total = 0
    do j = 1, n
      total = total + (x(j) - x(i))**2
    end do
    y(i) = total
  end do
end subroutine

! CHECK-LABEL: define {{.*}} @carried_(
! CHECK-NOT: fadd {{.*}}<4 x double>
subroutine carried(n, x, y)
  real(8) :: x(n), y(n), total
  total = 0
  do i = 1, n
    do j = 1, n
      total = total + (x(j) - x(i))**2
    end do
    y(i) = total
  end do
end subroutine
