! RUN: %rflang -O2 -c %s -Rpass=jam -Rpass-missed=jam 2>&1 | FileCheck %s --implicit-check-not=remark
! RUN: %rflang -O2 -c %s -Rpass=jam -fno-loop-unroll-and-jam 2>&1 | count 0
subroutine matrix_times_vector(m, n, a, x, y)
  real :: a(m, n), x(n), y(m)
  ! CHECK: :[[@LINE+1]]:3: remark: unrolled this loop and jammed 4 iterations into its inner loop, so that they share the elements of 'y'
  do j = 1, n
    do i = 1, m
      y(i) = y(i) + a(i, j)*x(j)
    end do
  end do
end

subroutine stencil(n, a, b)
  real :: a(n, n), b(n, n)
  ! CHECK: :[[@LINE+1]]:3: remark: {{.*}} they share the elements of 'a'
  do j = 3, n - 2
    do i = 1, n
      b(i, j) = a(i, j - 2) + a(i, j - 1) + a(i, j) + a(i, j + 1) + a(i, j + 2)
    end do
  end do
end

subroutine sweeps(n, a, b)
  real :: a(n, n), b(n, n)
  ! CHECK: :[[@LINE+1]]:3: remark: {{.*}} jammed 4 iterations {{.*}} their recurrences on 'a' overlap
  do j = 1, n
    do i = 2, n
      a(i, j) = a(i, j) - b(i, j)*a(i - 1, j)
    end do
  end do
end

! Each copy must run behind the one before.
subroutine gauss_seidel(n, a)
  real :: a(n, n)
  ! CHECK: :[[@LINE+1]]:3: remark: {{.*}} their recurrences on 'a' overlap
  do j = 2, n - 1
    do i = 2, n - 1
      a(i, j) = (a(i - 1, j) + a(i + 1, j - 1) + a(i - 1, j + 1))/3
    end do
  end do
end

subroutine sparse(n, first, column, a, x, y)
  integer :: first(n + 1), column(*)
  real :: a(*), x(n), y(n)
  ! CHECK: :[[@LINE+1]]:3: remark: {{.*}} jammed 2 iterations {{.*}} their recurrences on a local variable overlap
  do j = 1, n
    s = 0
    do k = first(j), first(j + 1) - 1
      s = s + a(k)*x(column(k))
    end do
    y(j) = s
  end do
end

subroutine chained(n, a)
  real :: a(n, n)
  ! CHECK: :[[@LINE+1]]:3: remark: this loop was not unrolled and jammed: {{.*}} 'a'
  do j = 2, n
    a(1, j) = a(n, j - 1)
    do i = 2, n
      a(i, j) = a(i, j) + a(i - 1, j)
    end do
  end do
end
