! RUN: %run_program -fopenmp-simd
! Only the SIMD parts of directives count, and the program needs no libomp.
program simd_only
  implicit none
  integer :: i, n, total, scratch, step, sums(4)
  integer, save :: own
  !$omp threadprivate(own)
  n = 0
  !$ n = 1
  !$omp parallel private(n) num_threads(3)
  n = n + 2
  !$omp barrier
  !$omp critical
  !$omp atomic
  n = n + 1
  !$omp end critical
  !$omp end parallel
  if (n /= 3) error stop 1

  total = 0
  scratch = -1
  step = 0
  !$omp parallel do simd private(scratch) reduction(+:total) linear(step: 2) firstprivate(n) schedule(dynamic)
  do i = 1, 10
    scratch = i * n
    step = step + 2
    total = total + scratch
  end do
  if (total /= 165 .or. scratch /= -1 .or. step /= 20 .or. i /= 11) error stop 2

  own = 0
  !$omp simd reduction(inscan, +:own)
  do i = 1, 4
    own = own + i
    !$omp scan inclusive(own)
    sums(i) = own
  end do
  if (any(sums /= [1, 3, 6, 10])) error stop 3
end program
