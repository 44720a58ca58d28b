! REQUIRES: libomp
! RUN: %run_program -fopenmp
! The attributes that no clause gives, and the leaves that the clauses of a combined construct go to.
module sharing
  implicit none
  integer :: in_module = 0, on_device = 0
  !$omp declare target(on_device)
contains
  subroutine orphaned(dummy)
    integer :: dummy, local
    integer, save :: saved = 0
    local = 0
    !$omp task
    dummy = 1
    local = 1
    saved = 1
    in_module = 1
    !$omp end task
    !$omp taskwait
    if (any([dummy, local, saved, in_module] /= [0, 0, 1, 1])) error stop 1
  end subroutine
end module

program implicit_sharing
  use omp_lib
  use sharing
  implicit none
  integer :: i, j, k, shared, own, total, array(3), seen(0:2)
  character(8) :: line

  call omp_set_dynamic(.false.)
  call omp_set_num_threads(3)
  i = 0
  call orphaned(i)

  shared = 0
  !$omp parallel private(own)
  own = 0
  j = 0
  !$omp single
  block
    integer :: inner
    inner = 0
    !$omp task
    shared = 1
    own = 1
    inner = 1
    j = 1
    !$omp end task
    !$omp task shared(own)
    !$omp task
    own = 2
    !$omp end task
    !$omp taskwait
    !$omp end task
    !$omp taskwait
    if (any([shared, own, inner, j] /= [1, 0, 0, 0])) error stop 2
  end block
  !$omp end single
  ! This loop makes its variable private in all of the region.
  do j = 1, 2
  end do
  !$omp end parallel

  i = -1
  k = -1
  own = 5
  !$omp parallel default(private) shared(seen)
  own = omp_get_thread_num()
  do i = 0, own
  end do
  write (line, '(3i2)') (k, k = 0, own)
  !$omp barrier
  seen(own) = i + k
  !$omp end parallel
  if (i /= -1 .or. k /= -1 .or. own /= 5 .or. any(seen /= [2, 4, 6])) error stop 3

  total = 0
  !$omp parallel do default(firstprivate) reduction(+:total) lastprivate(i, j) collapse(2)
  do i = 1, 4
    do j = 10, 1, -3
      total = total + own
    end do
  end do
  if (total /= 80 .or. i /= 5 .or. j /= -2) error stop 4

  total = 0
  !$omp parallel do collapse(2) reduction(+:total) lastprivate(k)
  do i = 1, 6
    do j = i + 1, 6
      total = total + 1
      k = 10 * i + j
    end do
  end do
  if (total /= 15 .or. k /= 56) error stop 5

  !$omp parallel do simd default(none) shared(array)
  do i = 1, 3
    array(i) = i
  end do
  if (i /= 4) error stop 6

  !$omp target map(tofrom: total)
  own = 6
  total = 6
  array = 6
  on_device = 6
  !$omp end target
  if (own /= 5 .or. total /= 6 .or. any(array /= 6)) error stop 7
  !$omp target defaultmap(tofrom: scalar)
  own = on_device + 1
  !$omp end target
  if (own /= 7) error stop 8

  !$omp target teams distribute parallel do simd num_teams(2) reduction(+:total) lastprivate(k) firstprivate(own)
  do i = 1, 10
    total = total + own
    k = i
  end do
  if (total /= 76 .or. k /= 10) error stop 9

  !$omp parallel masked taskloop reduction(+:total) default(none) shared(array) grainsize(2)
  do i = 1, 3
    total = total + array(i)
  end do
  if (total /= 94) error stop 10
end program
