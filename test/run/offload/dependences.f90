! REQUIRES: libomptarget
! RUN: %rflang %offload -O0 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: %rflang %offload -O2 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
program main
  implicit none
  integer :: a(3), b(3), seen(3), own(2, 0:3), i
  a = 0
  !$omp parallel num_threads(2)
  !$omp single
  !$omp task depend(out: a)
  a = 1
  !$omp end task
  !$omp target enter data map(to: a) depend(inout: a) nowait
  !$omp target depend(inout: a) nowait
  a = a + 1
  !$omp end target
  !$omp target map(from: b) depend(in: a) depend(out: b) nowait
  b = 10 * a
  !$omp end target
  !$omp target exit data map(from: a) depend(inout: a) nowait
  !$omp task depend(in: a, b)
  seen = a + b
  !$omp end task
  !$omp end single
  !$omp end parallel
  if (any(seen /= 22)) error stop 1

  ! Several threads of the host launch at once.
  own = 1
  !$omp parallel do num_threads(4)
  do i = 0, 3
    !$omp target map(tofrom: own(:, i)) nowait
    own(:, i) = own(:, i) + i
    !$omp end target
  end do
  if (any(own /= spread([1, 2, 3, 4], 1, 2))) error stop 2
end program
