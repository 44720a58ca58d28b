! RUN: %rflang_fc1 -O2 -fveclib=libmvec -emit-obj %s -o %t.o -Rpass='distribute|^unroll' -Rpass-missed=loop-vectorize 2>&1 | FileCheck %s
! RUN: %rflang_fc1 -O2 -fdebug-dump-ir-after=parallel %s | FileCheck %s --check-prefix=IR
! RUN: %rflang -O2 -fno-tree-loop-distribution -c -Rpass=distribute %s 2>&1 | count 0
subroutine decay(n, rate, x)
  real(8) :: rate(n), x(0:n)
  ! CHECK: :[[@LINE+2]]:3: remark: distributed this loop, so that its elementary functions have a loop of their own
  ! CHECK: :[[@LINE+1]]:3: remark: a dependence hinders vectorising this loop: neighbouring iterations define and use the same element of 'x'
  do i = 1, n
    x(i) = x(i - 1)*exp(-rate(i))
  end do
end

! Which of two nearly equal values is larger must not depend on the level of optimisation.
! CHECK-NOT: distributed
subroutine search(n, step, best, at)
  real(8) :: step, best, value
  integer :: at
  do i = 1, n
    value = sin(i*step) + cos(i*step)
    if (value > best) then
      best = value
      at = i
    end if
  end do
end

subroutine species(n, a, b, u)
  real(8) :: a(5, 3, n), b(3, n), u(5, n)
  do j = 1, n
    ! CHECK: :[[@LINE+1]]:5: remark: unrolled all 3 iterations of this loop
    do k = 1, 3
      b(k, j) = 2*b(k, j)
    end do
    ! CHECK: :[[@LINE+1]]:5: remark: gave 4 of the 5 iterations of this loop to one vector
    do k = 1, 5
      u(k, j) = a(k, 1, j)*b(1, j) + a(k, 2, j)*b(2, j) + a(k, 3, j)*b(3, j)
    end do
  end do
end

! The columns are apart only if the subscript stays within its extent, which is known here.
! IR-LABEL: function external @columns_(
! IR: loop {{.*}} parallel
subroutine columns(n, j, k, a)
  real :: a(n, *)
  do i = 1, n
    a(i, j) = a(i, j) + a(i, k)
  end do
end

! IR-LABEL: function external @complex_columns_(
! IR: if
! IR: loop {{.*}} parallel
! IR: } else {
! IR: loop {{.*}} settled novector
subroutine complex_columns(n, lda, j, k, a)
  complex :: a(lda, *)
  do i = 1, n
    a(i, j) = a(i, j) + a(i, k)
  end do
end

! IR-LABEL: function external @best_(
! IR: = unlikely
subroutine best(n, a, top, place)
  real :: a(n)
  integer :: place(3)
  do i = 1, n
    if (a(i) > top) then
      top = a(i)
      place(3) = place(2)
      place(2) = place(1)
      place(1) = i
    end if
  end do
end
