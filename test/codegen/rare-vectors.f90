! REQUIRES: x86-registered-target, aarch64-registered-target
! RUN: %rflang --target=x86_64-linux-gnu -O2 -S %s -o - | FileCheck %s
! RUN: %rflang --target=x86_64-linux-gnu -O2 -frounding-math -S %s -o - | FileCheck %s
! RUN: %rflang --target=aarch64-linux-gnu -O2 -mcpu=neoverse-v1 -S %s -o - | FileCheck %s --check-prefixes=CHECK,ARM
! The back ends lack constrained operations on vectors of real(16) and on scalable ones, and get some on pairs wrong.

! CHECK-LABEL: positive_:
! CHECK: __gttf2
integer function positive(n, x)
  real(16) :: x(n)
  positive = count(x > 0)
end function

! CHECK-LABEL: divide_:
! ARM: fdiv z0.d
subroutine divide(n, x, y)
  real(8) :: x(n), y(n)
  x = x / y
end subroutine

! CHECK-LABEL: divide_some_:
! ARM-NOT: fdiv z
! CHECK: .cfi_endproc
subroutine divide_some(n, x, y)
  real(8) :: x(n), y(n)
  where (y /= 0) x = x / y
end subroutine

! A maximum of four lanes would signal for what the other two hold.
! CHECK-LABEL: larger_of_pairs_:
! CHECK-NOT: maxps
! CHECK: ret
subroutine larger_of_pairs(x, y)
  real :: x(2), y(2)
  y = max(x, y) * x
end subroutine
