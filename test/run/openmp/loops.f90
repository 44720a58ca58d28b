! REQUIRES: libomp
! RUN: %run_program -fopenmp
! Every schedule runs each iteration once, on the thread that it promises.
program loops
  use omp_lib
  implicit none
  integer :: threads
  do threads = 1, 4
    call omp_set_num_threads(threads)
    call schedules(37)
    call schedules(2)
    call schedules(0)
    call collapsed()
    call in_order()
    call wavefront()
    call last_values()
    call simd_forms(101)
  end do
contains
  subroutine schedules(n)
    integer, intent(in) :: n
    integer :: hits(n), owner(n), again(n), i
    integer(8) :: wide
    hits = 0
    call omp_set_schedule(omp_sched_dynamic, 2)
    !$omp parallel
    !$omp do schedule(static)
    do i = 1, n
      owner(i) = omp_get_thread_num()
    end do
    !$omp end do nowait
    !$omp do schedule(static)
    do i = n, 1, -1
      again(n + 1 - i) = omp_get_thread_num()
    end do
    !$omp single
    if (any(owner /= again) .or. any(owner(2:) < owner(:n - 1))) error stop 1
    !$omp end single
    !$omp do schedule(static, 3)
    do i = 0, n - 1
      if (omp_get_thread_num() /= mod(i / 3, omp_get_num_threads())) error stop 2
      hits(i + 1) = hits(i + 1) + 1
    end do
    !$omp do schedule(dynamic, 4)
    do i = 1, n
      owner(i) = omp_get_thread_num()
      hits(i) = hits(i) + 1
    end do
    !$omp do schedule(guided, 2)
    do wide = 3_8 * n, 1, -3
      hits(wide / 3) = hits(wide / 3) + 1
    end do
    !$omp do schedule(runtime)
    do i = 1, n
      hits(i) = hits(i) + 1
      if (mod(i, 2) == 0) cycle
      if (owner(i) /= owner((i - 1) / 4 * 4 + 1)) error stop 3
    end do
    !$omp do schedule(auto)
    do 10 i = 1, n
10  hits(i) = hits(i) + 1
    !$omp end parallel
    if (any(hits /= 5)) error stop 4
  end subroutine

  subroutine collapsed()
    integer :: hits(-2:4, 3, 5), i, j, k
    hits = 0
    !$omp parallel do collapse(3) lastprivate(i, j, k)
    do k = 5, 1, -2
      do j = 1, 3
        do i = -2, 4
          hits(i, j, k) = hits(i, j, k) + 1
        end do
      end do
    end do
    if (any([i, j, k] /= [5, 4, -1])) error stop 10
    !$omp parallel do collapse(2) schedule(dynamic, 2)
    do k = 2, 4, 2
      do j = 1, 3
        do i = -2, 4
          hits(i, j, k) = hits(i, j, k) + 1
        end do
      end do
    end do
    !$omp parallel do collapse(2)
    do k = 1, 5
      do j = 3, 1
        hits = -1
      end do
    end do
    if (any(hits /= 1)) error stop 11
  end subroutine

  subroutine in_order()
    integer :: seen(30), next, i
    next = 0
    !$omp parallel
    !$omp do ordered schedule(dynamic)
    do i = 1, 20
      if (mod(i, 2) == 1) cycle
      call record(i / 2, seen, next)
    end do
    !$omp do ordered schedule(static, 3)
    do i = 11, 20
      call record(i, seen, next)
    end do
    !$omp do ordered
    do i = 21, 30
      call record(i, seen, next)
    end do
    !$omp end parallel
    if (any(seen /= [(i, i = 1, 30)])) error stop 20
  end subroutine

  subroutine record(value, seen, next)
    integer :: value, seen(:), next
    !$omp ordered
    next = next + 1
    seen(next) = value
    !$omp end ordered
  end subroutine

  subroutine wavefront()
    integer :: paths(0:10, 0:10), i, j
    paths = 0
    paths(0, :) = 1
    paths(:, 0) = 1
    !$omp parallel do ordered(2) schedule(static, 1)
    do j = 1, 10
      do i = 1, 10
        !$omp ordered depend(sink: j - 1, i) depend(sink: j, i - 1)
        paths(i, j) = paths(i - 1, j) + paths(i, j - 1)
        !$omp ordered depend(source)
      end do
    end do
    if (paths(10, 10) /= 184756) error stop 30
  end subroutine

  subroutine last_values()
    integer :: i, both, at, found, squares(20)
    both = 7
    at = 10
    !$omp parallel do firstprivate(both) lastprivate(both) linear(at: 2)
    do i = 1, 20
      squares(i) = at
      at = at + 2
      if (i == 20) both = both + 1
    end do
    if (both /= 8 .or. at /= 50 .or. any(squares /= [(8 + 2 * i, i = 1, 20)])) error stop 40
    found = -1
    !$omp parallel do lastprivate(conditional: found, at) schedule(dynamic)
    do i = 1, 20
      if (mod(i, 7) == 0) found = i
      if (i < 4) at = i
    end do
    if (found /= 14 .or. at /= 3) error stop 41
    !$omp parallel sections lastprivate(found)
    found = 1
    !$omp section
    found = 2
    !$omp section
    found = 3
    !$omp end parallel sections
    if (found /= 3) error stop 42
  end subroutine

  subroutine simd_forms(n)
    integer, intent(in) :: n
    real :: x(n), total, scratch(2), t
    integer :: i
    total = 0
    !$omp simd private(t) reduction(+: total)
    do i = 1, n
      t = 2 * i
      x(i) = t
      total = total + t
    end do
    if (total /= n * (n + 1) .or. i /= n + 1) error stop 50
    !$omp parallel do simd private(scratch) lastprivate(t)
    do i = 1, n
      scratch(1 + mod(i, 2)) = x(i)
      t = scratch(1 + mod(i, 2)) / 2
      x(i) = t
    end do
    if (t /= n .or. any(x /= [(i, i = 1, n)])) error stop 51
    !$omp simd safelen(2)
    do i = 3, n
      x(i) = x(i - 2)
    end do
    if (any(x(1::2) /= 1) .or. any(x(2::2) /= 2)) error stop 52
  end subroutine
end program
