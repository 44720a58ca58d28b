! REQUIRES: libomptarget
! RUN: %rflang %offload -O0 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: %rflang %offload -O2 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
program main
  implicit none
  integer, parameter :: n = 37
  integer :: results(n), work(3), i, j, last
  integer, allocatable :: grown(:)

  work = -1
  last = -1
  !$omp target teams distribute parallel do private(work, last) num_teams(3) thread_limit(4)
  do i = 1, n
    last = 2 * i
    work = last
    results(i) = sum(work)
  end do
  if (any(results /= [(6 * i, i = 1, n)]) .or. any(work /= -1) .or. last /= -1) error stop 1

  ! A thread would see another's changes if they shared a copy.
  work = [1, 2, 3]
  grown = [10, 20]
  !$omp target parallel do firstprivate(work, grown) num_threads(n) schedule(static, 1)
  do i = 1, n
    work(1) = work(1) + i
    grown(2) = grown(2) + i
    results(i) = sum(work) + sum(grown)
  end do
  if (any(results /= [(36 + 2 * i, i = 1, n)]) .or. work(1) /= 1 .or. grown(2) /= 20) error stop 2

  !$omp target teams distribute parallel do collapse(2) lastprivate(last, work, i, j) num_teams(3) thread_limit(4)
  do j = 1, 5
    do i = 1, n, 2
      last = 100 * j + i
      work = -last
    end do
  end do
  if (last /= 537 .or. any(work /= -537) .or. i /= 39 .or. j /= 6) error stop 3

  !$omp target parallel do lastprivate(conditional: last) num_threads(4)
  do i = 1, n
    if (mod(i, 10) == 0) last = i
  end do
  if (last /= 30) error stop 4

  call on_the_heap(20000)
contains
  subroutine on_the_heap(length)
    integer :: length, long(length), k
    !$omp target teams distribute parallel do private(long)
    do k = 1, n
      long = k
      results(k) = sum(long)
    end do
    if (any(results /= [(length * k, k = 1, n)])) error stop 5
  end subroutine
end program
