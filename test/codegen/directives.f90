! RUN: %rflang_fc1 -O2 -fdebug-dump-ir %s | FileCheck %s --check-prefix=IR
! RUN: %rflang -O2 -Werror -c %s -Rpass='loop-vectorize|loop-unroll|^inline' 2>&1 | FileCheck %s --check-prefix=DONE
! RUN: %rflang -O2 -Werror -S -emit-llvm %s -o - | FileCheck %s --check-prefix=LLVM
! RUN: %rflang -O2 -c %s -Rpass=loop-vectorize 2>&1 | FileCheck %s --check-prefix=ONLY --implicit-check-not=remark
module advised
contains
  subroutine loops(n, k, a, b)
    real :: a(n), b(n)
    integer :: k(n)
    ! IR: loop {{.*}} ivdep vector
    ! ONLY: :[[@LINE+3]]:5: remark: vectorized loop
    !dir$ ivdep
    !GCC$ vector
    do i = 1, n
      a(k(i)) = a(k(i)) + b(i)
    end do
    ! IR: loop {{.*}} novector unroll by 3
    ! DONE-DAG: :[[@LINE+3]]:5: remark: unrolled loop by a factor of 3
    !dir$ novector
    !gcc$ unroll 3
    do i = 1, n
      a(i) = 2*b(i)
    end do
    ! IR: loop {{.*}} independent novector unroll by 1 at
    !dir$ novector
    !dir$ nounroll
    b(1:4) = 3*a(1:4)
    ! A dependence that is certain stays, and so does the order of a sum. Neither is worth a warning.
    !dir$ ivdep
    !dir$ vector always
    do i = 2, n
      a(i) = a(i - 1)*b(i)
    end do
  end subroutine

  ! LLVM-LABEL: define {{.*}} @_QMadvisedPcalls(
  ! LLVM: call {{.*}} @_QMadvisedPshort(
  ! LLVM: call {{.*}} @_QMadvisedPkept(
  ! LLVM-NOT: call {{.*}} @_QMadvised
  ! LLVM: ret void
  subroutine calls(x)
    ! IR: call @_QMadvisedPshort({{.*}} inline never
    !dir$ noinline
    x = short(x)
    x = short(x)
    x = kept(x)
    ! DONE-DAG: :[[@LINE+2]]:5: remark: '_QMadvisedPlong' inlined into '_QMadvisedPcalls' with (cost=always)
    !dir$ inline
    call long(x)
  end subroutine

  real function short(x)
    short = x + 1
  end function

  real function kept(x)
    !GCC$ ATTRIBUTES NOINLINE :: kept
    kept = x + 2
  end function

  subroutine long(x)
    print *, x, x + 1, x + 2, x + 3
    print *, x, x + 1, x + 2, x + 3
    print *, x, x + 1, x + 2, x + 3
  end subroutine
end module
