! REQUIRES: libomp
! RUN: env OMP_NUM_THREADS=3 %run_program -fdo-concurrent-to-openmp=host -Werror
! DO CONCURRENT on threads, with each kind of locality.
module doubling
contains
  pure subroutine double(n, result)
    integer, intent(in) :: n
    integer, intent(out) :: result
    result = 2 * n
  end subroutine
end module

program do_concurrent
  use doubling
  implicit none
  interface
    pure integer function thread() bind(c, name='omp_get_thread_num')
    end function
  end interface
  integer :: i, j, k, scratch, found, from_call, total, base(2), work(2), grid(4, 6), owner(4, 6)
  logical :: any_odd

  do concurrent (i = 1:4, j = 1:6)
    owner(i, j) = thread()
  end do
  ! The threads share the index of the last subscript.
  if (any(owner /= spread([0, 0, 1, 1, 2, 2], 1, 4))) error stop 1

  grid = 0
  found = -1
  from_call = -1
  do concurrent (j = 6:1:-1, i = 1:4, i /= j)
    scratch = 0
    do k = 1, i
      scratch = scratch + j
    end do
    if (i == 4) cycle
    grid(i, j) = scratch
    if (i == 3 .and. j == 5) found = scratch
    if (i == 2 .and. j == 3) call double(scratch, from_call)
  end do
  if (sum(grid) /= 112 .or. found /= 15 .or. from_call /= 12) error stop 2

  base = [10, 20]
  total = 1
  any_odd = .false.
  do concurrent (integer(8) :: i = 1:30) local(work) local_init(base) reduce(+:total) reduce(.or.:any_odd)
    work = base + int(i)
    total = total + sum(work)
    any_odd = any_odd .or. mod(i, 2_8) == 1
  end do
  if (total /= 1831 .or. .not. any_odd) error stop 3

  do concurrent (j = 1:6)
    block
      integer :: column(4)
      do concurrent (i = 1:4)
        column(i) = thread()
      end do
      owner(:, j) = 2 - column
    end block
  end do
  if (any(owner /= spread([2, 2, 1, 1, 0, 0], 1, 4))) error stop 4
end program
