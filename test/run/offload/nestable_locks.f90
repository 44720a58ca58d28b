! REQUIRES: libomptarget
! RUN: %rflang %offload -O0 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: %rflang %offload -O2 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
program nestable_locks
  use omp_lib
  implicit none
  integer(omp_nest_lock_kind) :: lock
  integer :: total, i
  total = 0
  !$omp target data map(alloc: lock)
  !$omp target map(alloc: lock)
  call omp_init_nest_lock(lock)
  !$omp end target
  !$omp target parallel do map(alloc: lock) map(total)
  do i = 1, 100
    call omp_set_nest_lock(lock)
    total = total + omp_test_nest_lock(lock)
    call omp_unset_nest_lock(lock)
    call omp_unset_nest_lock(lock)
  end do
  !$omp end target data
  if (total /= 200) error stop 1
end program
