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
