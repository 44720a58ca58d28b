! REQUIRES: x86-registered-target
! RUN: %rflang --target=x86_64-linux-gnu -O2 -march=haswell -S -emit-llvm %s -o - | FileCheck %s
! A loop with a guarded operation is still vectorised. The lanes that the guard switches off get harmless operands.

! CHECK-LABEL: @quotients_(
! CHECK: [[DIVISOR:%.*]] = select <4 x i1> {{.*}}splat (double 1.0
! CHECK: fdiv {{.*}}<4 x double> {{.*}}, [[DIVISOR]]
subroutine quotients(n, a, b, c)
  real(8) :: a(n), b(n), c(n)
  do i = 1, n
    c(i) = 0
    if (b(i) /= 0) c(i) = a(i) / b(i)
  end do
end subroutine

! The scalar is loaded only if a lane needs it.
! CHECK-LABEL: @scaled_roots_(
! CHECK: select i1 {{.*}}@rflang.zeros
! CHECK: @llvm.sqrt.v4f64
subroutine scaled_roots(n, factor, x)
  real(8) :: factor, x(n)
  do i = 1, n
    if (x(i) > 0) x(i) = factor * sqrt(x(i))
  end do
end subroutine

! CHECK-LABEL: @logarithms_(
! CHECK: <4 x double> @rflang2_log_f64x4
subroutine logarithms(n, x)
  real(8) :: x(n)
  where (x > 0) x = log(x)
end subroutine
