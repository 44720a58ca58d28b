! RUN: %rflang -O2 -c %s -Rpass=fuse 2>&1 | FileCheck %s --implicit-check-not=remark
! RUN: %rflang -O2 -c %s -Rpass=fuse -fno-experimental-loop-fusion 2>&1 | count 0
subroutine statements(m, n, a, b, c)
  real, dimension(m, n) :: a, b, c
  ! CHECK: :[[@LINE+1]]:3: remark: fused 3 loops or array statements that use
  a = a + b
  c = a*b
  b = c - a
end

subroutine fields(n, e, h)
  real :: e(n, n), h(n, n)
  ! CHECK: :[[@LINE+1]]:3: remark: fused the outer loops of 2 nests, so that 'h' stays in the cache
  do j = 2, n
    do i = 1, n
      e(i, j) = e(i, j) - (h(i, j) - h(i, j - 1))
    end do
  end do
  do j = 1, n - 1
    do i = 1, n
      h(i, j) = h(i, j) - (e(i, j + 1) - e(i, j))
    end do
  end do
end

! The second needs all of the first.
subroutine reversed(n, a, b, c)
  real, dimension(n, n) :: a, b, c
  a = b + 1
  c = a(:, n:1:-1)
end

subroutine last_element(n, a, b)
  real :: a(n), b(n)
  a = a + 1
  b = a*a(n)
end

subroutine unrelated(n, a, b)
  real :: a(n), b(n)
  a = a + 1
  b = b + 1
end
