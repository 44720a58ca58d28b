! REQUIRES: libomp
! RUN: %run_program -fopenmp
! The constructs of OpenMP 5 and later that are expressed by simpler ones.
program later_forms
  use omp_lib
  implicit none
  integer :: i, j, n, sum, order(15), before(6), after(6), cells(4), old
  integer(omp_depend_kind) :: object

  call omp_set_num_threads(3)
  n = 0
  !$omp tile sizes(2, 3)
  do i = 1, 3
    do j = 9, 1, -2
      n = n + 1
      order(n) = 10 * i + j
    end do
  end do
  if (any(order /= [19, 17, 15, 29, 27, 25, 13, 11, 23, 21, 39, 37, 35, 33, 31])) error stop 1

  sum = 0
  !$omp parallel do collapse(2) reduction(+:sum)
  !$omp tile sizes(4, 2)
  do i = 1, 9
    !$omp unroll partial(2)
    do j = 1, 5
      sum = sum + i * j
    end do
  end do
  if (sum /= 675) error stop 2

  sum = 1
  !$omp parallel do reduction(inscan, +:sum)
  do i = 1, 6
    sum = i
    !$omp scan inclusive(sum)
    after(i) = sum
  end do
  !$omp simd reduction(inscan, +:sum)
  do i = 1, 6
    before(i) = sum
    !$omp scan exclusive(sum)
    sum = sum + 1
  end do
  if (any(after /= [2, 4, 7, 11, 16, 22]) .or. any(before /= [(i, i = 22, 27)]) .or. sum /= 28) error stop 3

  sum = 0
  !$omp parallel
  block
    !$omp loop reduction(+:sum)
    do i = 1, 4
      !$omp loop reduction(+:sum)
      do j = 1, 3
        sum = sum + 1
      end do
    end do
    !$omp assume holds(sum == 12)
    !$omp masked filter(1)
    n = omp_get_thread_num()
    !$omp end masked
    !$omp end assume
  end block
  if (sum /= 12 .or. n /= 1) error stop 4

  sum = 0
  !$omp target teams loop reduction(+:sum) private(old) firstprivate(n) lastprivate(i)
  do i = 1, 15
    old = 0
    do j = 1, i
      old = old + n
    end do
    sum = sum + old
  end do
  if (sum /= 120 .or. i /= 16) error stop 8

  ! The optimiser may not take these iterations to be independent.
  order = 1
  !$omp simd
  do i = 1, 14
    !$omp ordered simd
    order(i + n) = order(i) + 1
    !$omp end ordered
  end do
  if (order(15) /= 15) error stop 9

  cells = 0
  !$omp depobj(object) depend(inout: cells(1))
  !$omp parallel
  !$omp single
  do i = 1, 4
    !$omp task depend(out: cells(i))
    cells(i) = i
    !$omp end task
  end do
  !$omp task depend(iterator(k = 1:4), in: cells(k))
  if (any(cells /= [1, 2, 3, 4])) error stop 5
  !$omp end task
  !$omp task depend(inout: omp_all_memory)
  cells = 2 * cells
  !$omp end task
  !$omp task depend(depobj: object)
  cells(1) = cells(1) + 1
  !$omp end task
  !$omp taskwait depend(in: cells(1))
  if (any(cells /= [3, 4, 6, 8])) error stop 6
  !$omp end single
  !$omp end parallel
  !$omp depobj(object) destroy

  n = 0
  sum = 0
  !$omp parallel do private(old) reduction(+:sum)
  do i = 1, 20
    !$omp atomic compare capture
    if (n == 0) then
      n = i
    else
      old = n
    end if
    !$omp end atomic
    !$omp atomic read acquire
    old = n
    if (old == i) sum = sum + 1
  end do
  if (sum /= 1) error stop 7
end program
