! REQUIRES: x86-registered-target, aarch64-registered-target
! RUN: %rflang --target=x86_64-linux-gnu -O2 -S %s -o - | FileCheck %s
! RUN: %rflang --target=x86_64-linux-gnu -O2 -frounding-math -S %s -o - | FileCheck %s
! RUN: %rflang --target=aarch64-linux-gnu -O2 -mcpu=neoverse-v1 -S %s -o - | FileCheck %s --check-prefixes=CHECK,ARM
! The back ends have no constrained operations for vectors of real(16), nor for scalable vectors.

! CHECK-LABEL: positive_:
! CHECK: __gttf2
integer function positive(n, x)
  real(16) :: x(n)
  positive = count(x > 0)
end function

! CHECK-LABEL: divide_:
! ARM: fdiv {{.*}}2d
subroutine divide(n, x, y)
  real(8) :: x(n), y(n)
  x = x / y
end subroutine
