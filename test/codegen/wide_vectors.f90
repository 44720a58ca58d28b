! REQUIRES: x86-registered-target
! RUN: %rflang --target=x86_64-unknown-linux-gnu -O2 -fveclib=libmvec -S -emit-llvm %s -o - | FileCheck %s
! RUN: %rflang --target=x86_64-unknown-linux-gnu -O2 -fveclib=libmvec -march=haswell -S -emit-llvm %s -o - \
! RUN:   | FileCheck %s --check-prefix=WIDE --implicit-check-not=__cpu_model
! Only a function with a loop over vector mathematics gets a version for AVX2, and only if it could gain.

! CHECK-LABEL: define {{.*}}@decay_(
! CHECK: @__cpu_model
! CHECK: musttail call void @decay_.avx2(
! CHECK: @_ZGVbN2v_exp(
! WIDE: @_ZGVdN4v_exp(
subroutine decay(n, x)
  real(8) :: x(n)
  x = exp(-x)
end subroutine

! CHECK-LABEL: define {{.*}}@halve_(
! CHECK-NOT: @__cpu_model
subroutine halve(n, x)
  real(8) :: x(n)
  x = x/2
end subroutine

! CHECK-LABEL: define internal {{.*}}@decay_.avx2(
! CHECK: @_ZGVdN4v_exp(
