! Polly's options are known once the plugin is loaded, and it rebuilds the loops.
! REQUIRES: plugins, polly
! RUN: %rflang -O3 -fpass-plugin=%polly -mllvm -polly -mllvm -polly-process-unprofitable -S -emit-llvm %s -o - \
! RUN:   | FileCheck %s
! RUN: %rflang -O3 -fpass-plugin=%polly -mllvm -polly -mllvm -polly-process-unprofitable %s -o relax && ./relax
! CHECK: "polly-optimized"
subroutine relax(a, b)
  real(8) :: a(256, 256), b(256, 256)
  do i = 1, 256
    do j = 1, 256
      a(i, j) = a(i, j) + b(j, i)
    end do
  end do
end subroutine

real(8), save :: a(256, 256), b(256, 256)
a = 1
b = reshape([(i, i = 1, size(b))], shape(b))
call relax(a, b)
if (any(a /= 1 + transpose(b))) error stop
end
