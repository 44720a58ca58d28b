! RUN: %rflang -O2 -Rpass=loop-vectorize -c %s 2>&1 | FileCheck %s --implicit-check-not=remark:
! RUN: llvm-readelf --sections remarks.o | not grep debug_
! RUN: %rflang -O2 -Rpass-missed=loop-vec -Rpass-analysis=loop-vec -c %s 2>&1 | FileCheck %s --check-prefix=MISSED
! RUN: %rflang -O2 -c %s 2>&1 | count 0
! RUN: %rflang -O2 -fno-vectorize -Rpass=loop-vectorize -fno-unroll-loops -c %s 2>&1 | count 0
! RUN: not %rflang -O2 '-Rpass=(' -c %s 2>&1 | FileCheck %s --check-prefix=PATTERN
! PATTERN: error: in pattern '-Rpass=(': parentheses not balanced

subroutine assumed_size(n, x, y)
  real :: x(*), y(*)
  ! CHECK: remarks.f90:[[@LINE+1]]:{{[0-9]+}}: remark: vectorized loop {{.*}} [-Rpass=loop-vectorize]
  do i = 1, n
    y(i) = y(i) + 2 * x(i)
  end do
end subroutine

subroutine assumed_shape(x, y)
  real :: x(:), y(:)
  ! CHECK: remarks.f90:[[@LINE+1]]:{{[0-9]+}}: remark: vectorized loop
  y = y + 2 * x
end subroutine

real function total(n, x)
  real :: x(n)
  ! CHECK: remarks.f90:[[@LINE+1]]:{{[0-9]+}}: remark: vectorized loop
  total = sum(x)
end function

subroutine recurrence(n, x)
  real :: x(n)
  ! MISSED-DAG: remark: loop not vectorized: {{.*}} [-Rpass-analysis=loop-vectorize]
  ! MISSED-DAG: remarks.f90:[[@LINE+1]]:{{[0-9]+}}: remark: loop not vectorized [-Rpass-missed=loop-vectorize]
  do i = 2, n
    x(i) = x(i - 1) * x(i) + 1
  end do
end subroutine
