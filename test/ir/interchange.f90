! RUN: %rflang -O2 -c %s -Rpass=interchange -Rpass-missed=interchange 2>&1 | FileCheck %s --implicit-check-not=remark
! RUN: %rflang -O2 -g -c %s -Rpass=interchange -Rpass-missed=interchange 2>&1 | FileCheck %s --implicit-check-not=remark
! RUN: %rflang -O2 -c %s -Rpass=interchange -fno-loop-interchange 2>&1 | count 0
subroutine by_rows(n, a, b)
  real :: a(n, n), b(n, n)
  ! CHECK: :[[@LINE+1]]:3: remark: interchanged 2 loops, so that the one at line [[@LINE+1]] is innermost [-Rpass=interchange]
  do i = 1, n
    do j = 1, n
      a(i, j) = a(i, j) + b(i, j)
    end do
  end do
end

subroutine scaled_product(n, a, b, c)
  real :: a(n, n), b(n, n), c(n, n)
  do j = 1, n
    ! CHECK: :[[@LINE+1]]:5: remark: interchanged 2 loops, {{.*}} and gave the statements between them loops of their own
    do i = 1, n
      c(i, j) = 0
      do k = 1, n
        c(i, j) = c(i, j) + a(i, k)*b(k, j)
      end do
    end do
  end do
end

subroutine against_the_grain(n, a)
  real :: a(n, n)
  ! CHECK: :[[@LINE+1]]:3: remark: these loops were not interchanged: neighbouring iterations define and use the same element of 'a'
  do i = 2, n
    do j = 1, n - 1
      a(i, j) = a(i - 1, j + 1)
    end do
  end do
end

subroutine ordered_sum(n, a, s)
  real :: a(n, n)
  ! CHECK: :[[@LINE+1]]:3: remark: these loops were not interchanged: each iteration needs the value that the one before gave 's'
  do i = 1, n
    do j = 1, n
      s = s + a(i, j)
    end do
  end do
end

! Three iterations would fill no vector.
subroutine short_columns(n, a)
  real :: a(3, n)
  do i = 1, 3
    do j = 1, n
      a(i, j) = 2*a(i, j)
    end do
  end do
end
