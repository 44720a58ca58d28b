! A loop that fills several arrays prefetches them.
! RUN: %rflang --target=x86_64-linux-gnu -O2 -march=haswell -S -emit-llvm -o - %s | FileCheck %s
! RUN: %rflang --target=x86_64-linux-gnu -O2 -march=haswell -fno-prefetch-loop-arrays -S -emit-llvm -o - %s | not grep llvm.prefetch
! REQUIRES: x86_64-host

! CHECK-LABEL: define void @butterfly_
! CHECK-COUNT-2: call void @llvm.prefetch
! CHECK-NOT: call void @llvm.prefetch
subroutine butterfly(n, a, b, sums, differences)
  real(8) :: a(n), b(n), sums(n), differences(n)
  do i = 1, n
    sums(i) = a(i) + b(i)
    differences(i) = a(i) - b(i)
  end do
end

! The load of an element fetches its line.
! CHECK-LABEL: define void @update_
! CHECK-NOT: call void @llvm.prefetch
subroutine update(n, a, b, c)
  real(8) :: a(n), b(n), c(n)
  do i = 1, n
    b(i) = b(i) + a(i)
    c(i) = 2*a(i)
  end do
end
