! REQUIRES: libomptarget
! RUN: %rflang %offload -fdo-concurrent-to-openmp=device -O0 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: %rflang %offload -fdo-concurrent-to-openmp=device -O2 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
program main
  implicit none
  call on_the_device
  call indices_and_masks
  call locality
contains
  ! Only a kernel sees the device's copy.
  subroutine on_the_device
    integer :: a(300), i
    a = 1
    !$omp target data map(tofrom: a)
    a = -1
    do concurrent (i = 1:300)
      a(i) = a(i) + triple(i)
    end do
    if (any(a /= -1)) error stop 1
    !$omp end target data
    if (any(a /= [(1 + 3 * i, i = 1, 300)])) error stop 2
  end subroutine

  pure integer function triple(i)
    integer, intent(in) :: i
    triple = 3 * i
  end function

  subroutine indices_and_masks
    integer, allocatable :: a(:, :, :)
    integer :: i, j, k
    allocate(a(7, 0:10, 3), source=0)
    do concurrent (k = 3:1:-2)
      do concurrent (j = 0:10, i = 1:7, i /= j)
        a(i, j, k) = a(i, j, k) + 1
      end do
    end do
    do k = 1, 3
      do j = 0, 10
        if (any(a(:, j, k) /= [(merge(1, 0, k /= 2 .and. i /= j), i = 1, 7)])) error stop 3
      end do
    end do
  end subroutine

  subroutine locality
    integer :: a(100), work(2), offset, total, peak, i
    work = -1; offset = 5; total = 1; peak = 0
    do concurrent (i = 1:100) local(work) local_init(offset) reduce(+: total) reduce(max: peak)
      offset = offset + i
      work = offset
      a(i) = sum(work)
      total = total + i
      peak = max(peak, a(i))
    end do
    if (any(a /= [(10 + 2 * i, i = 1, 100)]) .or. total /= 5051 .or. peak /= 210) error stop 4
    if (any(work /= -1) .or. offset /= 5) error stop 5
    ! A scalar with no locality keeps the value of the only iteration that defines it.
    do concurrent (i = 1:100)
      if (a(i) == 84) offset = i
    end do
    if (offset /= 37) error stop 6
  end subroutine
end program
