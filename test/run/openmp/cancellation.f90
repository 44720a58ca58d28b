! REQUIRES: libomp
! RUN: %rflang -fopenmp -O0 %s -o plain && env OMP_CANCELLATION=true ./plain && env OMP_CANCELLATION=false ./plain
! RUN: %rflang -fopenmp -O2 %s -o fast && env OMP_CANCELLATION=true ./fast
program cancellation
  use omp_lib
  implicit none
  integer :: passed, ran, i, round
  logical :: on
  on = omp_get_cancellation()
  do round = 1, 20
    passed = 0
    !$omp parallel num_threads(3)
    block
      integer, allocatable :: scratch(:)
      allocate (scratch(10))
      !$omp cancel parallel if(omp_get_thread_num() == 1)
      !$omp taskgroup
      !$omp do
      do i = 1, 10
        scratch(i) = i
      end do
      !$omp end taskgroup
      !$omp atomic
      passed = passed + 1
    end block
    !$omp end parallel
    if (passed /= merge(0, 3, on)) error stop 1

    ran = 0; passed = 0
    !$omp parallel num_threads(3)
    !$omp do schedule(dynamic)
    do i = 1, 100
      !$omp atomic
      ran = ran + 1
      !$omp cancel do
    end do
    !$omp do
    do i = 1, 100
      !$omp cancellation point do
      !$omp atomic
      passed = passed + 1
    end do
    !$omp end parallel
    if (passed /= 100 .or. merge(ran > 3, ran /= 100, on)) error stop 2

    ran = 0
    !$omp parallel num_threads(3)
    !$omp single
    !$omp taskgroup
    !$omp task if(.false.)
    !$omp cancel taskgroup
    ran = ran + 1
    !$omp end task
    !$omp end taskgroup
    !$omp end single
    !$omp end parallel
    if (ran /= merge(0, 1, on)) error stop 3
  end do
end program
