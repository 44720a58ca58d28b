! RUN: %rflang -O2 -c %s -Rpass=tile -Rpass-missed=tile 2>&1 | FileCheck %s --implicit-check-not=remark
! RUN: %rflang -O2 -c %s -Rpass=tile -fno-loop-block 2>&1 | count 0
subroutine product(n, a, b, c)
  real(8) :: a(n, n), b(n, n), c(n, n)
  ! CHECK: :[[@LINE+1]]:3: remark: blocked this nest, so that 'a' stays in the cache
  do j = 1, n
    do k = 1, n
      do i = 1, n
        c(i, j) = c(i, j) + a(i, k)*b(k, j)
      end do
    end do
  end do
end

subroutine transposed(n, a, b)
  real :: a(n, n), b(n, n)
  ! CHECK: :[[@LINE+1]]:3: remark: blocked this nest, so that 'b' stays in the cache
  a = transpose(b)
end

subroutine in_place(n, a)
  real :: a(n, n)
  ! CHECK: :[[@LINE+1]]:3: remark: this nest was not blocked for the cache: one iteration may use an element of 'a' that another defines
  do j = 1, n
    do i = 1, n
      a(i, j) = a(j, i)
    end do
  end do
end

subroutine small(a, b)
  real :: a(40, 40), b(40, 40)
  a = transpose(b)
end
