! REQUIRES: x86-registered-target
! DEFINE: %{emit} = %rflang --target=x86_64-unknown-linux-gnu -O2 -fveclib=libmvec -S -emit-llvm %s -o -
! RUN: %{emit} | FileCheck %s
! RUN: %{emit} | FileCheck %s --check-prefix=BASELINE
! RUN: %{emit} -march=haswell | FileCheck %s --check-prefix=WIDE --implicit-check-not=__cpu_model
! RUN: %{emit} -Xflang -target-feature -Xflang -avx2 | not grep __cpu_model
! Only a function with a loop that vectorizes gets a version for AVX2, and only if it could gain.

! CHECK-LABEL: define {{.*}}@decay_(
! CHECK: @__cpu_model
! CHECK: musttail call void @decay_.avx2(
! CHECK: musttail call void @decay_.sse2(
! CHECK-LABEL: define internal {{.*}}@decay_.avx2(
! CHECK: @_ZGVdN4v_exp
! BASELINE-LABEL: define internal {{.*}}@decay_.sse2(
! BASELINE: @_ZGVbN2v_exp
! WIDE: @_ZGVdN4v_exp
subroutine decay(n, x)
  real(8) :: x(n)
  x = exp(-x)
end subroutine

! CHECK-LABEL: define internal {{.*}}@halve_.avx2(
! CHECK: fmul {{.*}}<4 x double>
subroutine halve(n, x)
  real(8) :: x(n)
  x = x/2
end subroutine

! CHECK-LABEL: define {{.*}}@running_sum_(
! CHECK-NOT: @__cpu_model
! CHECK: ret void
subroutine running_sum(n, x)
  real(8) :: x(n)
  do i = 2, n
    x(i) = x(i) + x(i - 1)
  end do
end subroutine
