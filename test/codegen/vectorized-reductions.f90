! REQUIRES: x86-registered-target
! RUN: %rflang --target=x86_64-linux-gnu -O2 -march=haswell -S -emit-llvm %s -o - | FileCheck %s
! The care for floating-point exceptions keeps no reduction from being vectorised.

! CHECK-LABEL: @largest_difference_(
! CHECK: @llvm.vector.reduce.fmax.v4f64
real(8) function largest_difference(n, a, b)
  real(8) :: a(n), b(n)
  largest_difference = maxval(abs(a - b))
end function

! CHECK-LABEL: @smallest_(
! CHECK: @llvm.vector.reduce.fmin.v8f32
real function smallest(n, a)
  real :: a(n)
  smallest = 1
  do i = 1, n
    smallest = min(smallest, a(i))
  end do
end function

! CHECK-LABEL: @masked_total_(
! CHECK: @llvm.vector.reduce.fadd.v4f64
real(8) function masked_total(n, a)
  real(8) :: a(n)
  masked_total = sum(a, a > 0)
end function
