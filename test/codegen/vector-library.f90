! REQUIRES: x86-registered-target
! RUN: %rflang --target=x86_64-linux-gnu -O2 -fveclib=libmvec -S %s -o - | FileCheck %s
! RUN: %rflang --target=x86_64-linux-gnu -O2 -fveclib=libmvec -march=x86-64-v3 -S %s -o - | FileCheck %s --check-prefix=AVX
! RUN: %rflang --target=x86_64-linux-gnu -O2 -fveclib=none -S %s -o - | not grep _ZGV
! CHECK: _ZGVbN2v_exp
! AVX: _ZGVdN4v_exp
subroutine decay(n, x)
  real(8) :: x(n)
  x = exp(-x)
end subroutine

! By default, only what every glibc has is called.
! RUN: %rflang --target=x86_64-linux-gnu -O2 -S %s -o - | FileCheck %s --check-prefix=PORTABLE --implicit-check-not=v_tan
! PORTABLE: _ZGVbN2v_exp
! CHECK: _ZGVbN2v_tan
subroutine slopes(n, x)
  real(8) :: x(n)
  x = tan(x)
end subroutine

! Code without AVX calls nothing that takes a wider vector, though it has four values at once.
! RUN: %rflang --target=x86_64-linux-gnu -O3 -S -emit-llvm %s -o - | FileCheck %s --check-prefix=NARROW
! NARROW-LABEL: define {{.*}}@growth_(
! NARROW-NOT: call <4 x double>
! NARROW: ret void
subroutine growth(x)
  real :: x(4)
  x = exp(dble(x))
end subroutine
