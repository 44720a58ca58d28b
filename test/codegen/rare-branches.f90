! RUN: %rflang --target=x86_64-linux-gnu -O2 -mavx2 -S -emit-llvm %s -o - | FileCheck %s
! REQUIRES: x86_64-host

! A costly arm runs only if a lane takes it.
! CHECK-LABEL: define void @torch_(
! CHECK: vector.body:
! CHECK: @llvm.vector.reduce.or
! CHECK-NEXT: br i1
! CHECK: call {{.*}}<4 x double> @{{.*}}exp
subroutine torch(n, apart, heat)
  real(8) :: apart(n), heat(n), added
  do i = 1, n
    added = 0
    if (apart(i) < 1) added = exp(-apart(i))
    heat(i) = heat(i) + added
  end do
end

! The sum keeps its order, and the rest is done in vectors.
! CHECK-LABEL: define void @residual_(
! CHECK: fmul contract <8 x float>
! CHECK: call float @llvm.vector.reduce.fadd.v8f32(
subroutine residual(n, a, b, c, d, s)
  real :: a(n + 1), b(n), c(n), d(n)
  do i = 1, n
    change = a(i)*b(i) + a(i + 1)*c(i) - d(i)
    s = s + change**2
    d(i) = change
  end do
end
