! REQUIRES: x86_64-host
! RUN: %rflang %offload -c -Rpass=offload %s 2>&1 | FileCheck %s --check-prefix=DONE --implicit-check-not='has one thread'
! RUN: %rflang %offload -c -Rpass-missed=offload %s 2>&1 | FileCheck %s --check-prefix=MISSED --implicit-check-not=remark:
! RUN: %rflang %offload -c %s 2>&1 | count 0

subroutine copies(a, b, c)
  real :: a(9), b(9), c(9)
  ! DONE: :[[@LINE+2]]:{{.*}} remark: 'a' is copied to the device, unless it stays there anyway
  ! DONE: :[[@LINE+1]]:{{.*}} remark: 'b' is copied from the device, unless it stays there anyway
  !$omp target data map(to: a) map(from: b) map(alloc: c)
  ! DONE: :[[@LINE+1]]:{{.*}} remark: 'c' is copied to the device [-Rpass=offload]
  !$omp target update to(c)
  !$omp end target data
  ! DONE-DAG: :[[@LINE+3]]:{{.*}} remark: 'a' is copied to the device and back, unless
  ! DONE-DAG: :[[@LINE+2]]:{{.*}} remark: 'b' is copied to the device, unless
  ! DONE-DAG: :[[@LINE+1]]:{{.*}} remark: this becomes a kernel for one thread
  !$omp target
  a = a + b
  !$omp end target
end subroutine

subroutine grids(a)
  real :: a(9)
  ! DONE: :[[@LINE+1]]:{{.*}} remark: this becomes a kernel for teams of threads
  !$omp target teams loop
  do i = 1, 9
    a(i) = 0
  end do
  ! DONE: :[[@LINE+1]]:{{.*}} remark: this becomes a kernel for teams of one thread each
  !$omp target teams distribute
  do i = 1, 9
    a(i) = 0
  end do
  ! DONE: :[[@LINE+1]]:{{.*}} remark: this becomes a kernel for one team of threads
  !$omp target parallel do
  do i = 1, 9
    a(i) = 0
  end do
end subroutine

subroutine obstacles(a, n)
  real :: a(9, 9)
  ! MISSED: :[[@LINE+1]]:{{.*}} remark: a parallel region in this kernel has one thread, since it is not all that its team runs
  !$omp target
  a(1, 1) = 1
  !$omp parallel do
  do i = 2, 9
    a(i, 1) = a(1, 1)
  end do
  !$omp end target
  ! MISSED: :[[@LINE+1]]:{{.*}} remark: {{.*}} since it holds something else than one loop
  !$omp target parallel
  a(1, 1) = 1
  !$omp end target parallel
  ! MISSED: :[[@LINE+1]]:{{.*}} remark: {{.*}} since its threads would have to wait for each other
  !$omp target parallel do ordered
  do i = 2, 9
    !$omp ordered
    a(i, 1) = a(i - 1, 1)
    !$omp end ordered
  end do
  ! MISSED: :[[@LINE+1]]:{{.*}} remark: {{.*}} since its number of threads is not known before the kernel starts
  !$omp target teams distribute
  do j = 1, 9
    !$omp parallel do num_threads(j)
    do i = 1, 9
      a(i, j) = 0
    end do
  end do
  ! MISSED: :[[@LINE+1]]:{{.*}} remark: {{.*}} since its threads define a variable that is private to their team
  !$omp target teams distribute private(x)
  do j = 1, 9
    !$omp parallel do
    do i = 1, 9
      if (i == n) x = a(i, j)
    end do
  end do
  ! MISSED: :[[@LINE+1]]:{{.*}} remark: {{.*}} since it is inside DISTRIBUTE, and calls a procedure that is not pure
  !$omp target teams distribute
  do j = 1, 9
    !$omp parallel do
    do i = 1, 9
      call elsewhere(a(i, j))
    end do
  end do
end subroutine
