! REQUIRES: libomp
! RUN: %run_program -fopenmp
! Allocatable variables in every data-sharing clause.
program private_allocatables
  use omp_lib
  implicit none
  integer, allocatable :: grid(:, :), none(:), number, total(:), kept(:)
  character(:), allocatable :: text, words(:)
  integer, allocatable, save :: own(:)
  !$omp threadprivate(own)
  integer :: i, me

  call omp_set_dynamic(.false.)
  call omp_set_num_threads(3)
  allocate(grid(-1:1, 2:3), source=7)
  number = 5
  text = 'abcde'
  words = ['one', 'two']

  !$omp parallel private(grid, none, number, me)
  me = omp_get_thread_num()
  if (.not. allocated(grid) .or. .not. allocated(number) .or. allocated(none)) error stop 1
  if (any(lbound(grid) /= [-1, 2]) .or. any(ubound(grid) /= [1, 3])) error stop 2
  grid = me
  number = me
  allocate(none(me + 1), source=me)
  !$omp barrier
  if (any(grid /= me) .or. number /= me .or. size(none) /= me + 1) error stop 3
  deallocate(grid)
  !$omp end parallel
  if (any(grid /= 7) .or. number /= 5 .or. allocated(none)) error stop 4

  !$omp parallel firstprivate(grid, none, number, text, words) private(me)
  me = omp_get_thread_num()
  if (any(grid /= 7) .or. lbound(grid, 1) /= -1 .or. number /= 5 .or. allocated(none)) error stop 5
  if (text /= 'abcde' .or. len(text) /= 5 .or. len(words) /= 3 .or. words(2) /= 'two') error stop 6
  text = repeat('x', me)
  words = ['a', 'b', 'c']
  grid = reshape([me], [1, 1])
  !$omp barrier
  if (len(text) /= me .or. size(grid) /= 1) error stop 7
  !$omp end parallel
  if (text /= 'abcde' .or. size(words) /= 2 .or. size(grid) /= 6) error stop 8

  !$omp parallel do lastprivate(grid, number) firstprivate(grid) schedule(static, 1)
  do i = 1, 8
    grid(0, 2) = i
    number = 10 * i
  end do
  if (grid(0, 2) /= 8 .or. grid(1, 3) /= 7 .or. number /= 80) error stop 9

  !$omp parallel sections lastprivate(text)
  text = 'first'
  !$omp section
  text = 'later'
  !$omp end parallel sections
  if (text /= 'later') error stop 10

  allocate(total(0:2), source=100)
  !$omp parallel do reduction(+:total, number)
  do i = 1, 30
    if (lbound(total, 1) /= 0) error stop 11
    total(mod(i, 3)) = total(mod(i, 3)) + 1
    number = number + 1
  end do
  if (any(total /= 110) .or. number /= 110) error stop 12

  !$omp parallel private(kept)
  !$omp single
  allocate(kept(4:6), source=[4, 5, 6])
  !$omp end single copyprivate(kept)
  if (lbound(kept, 1) /= 4 .or. any(kept /= [4, 5, 6])) error stop 13
  !$omp end parallel

  own = [1, 2, 3]
  !$omp parallel copyin(own)
  if (any(own /= [1, 2, 3])) error stop 14
  !$omp barrier
  own = [own, omp_get_thread_num()]
  !$omp end parallel
  !$omp parallel
  if (own(4) /= omp_get_thread_num()) error stop 15
  !$omp end parallel
  own = [9]
  !$omp parallel copyin(own)
  if (size(own) /= 1 .or. own(1) /= 9) error stop 16
  !$omp end parallel

  total = 0
  !$omp parallel
  !$omp single
  do i = 0, 2
    call spawn(i)
  end do
  !$omp end single
  !$omp end parallel
  if (any(total /= [1, 4, 9])) error stop 17

  !$omp parallel
  !$omp single
  !$omp taskloop firstprivate(total) lastprivate(total) private(grid) num_tasks(4)
  do i = 1, 8
    if (total(2) /= 9 .or. size(grid) /= 6) error stop 18
    grid = i
    total(0) = sum(grid)
  end do
  !$omp end single
  !$omp end parallel
  if (any(total /= [48, 4, 9])) error stop 19

  !$omp parallel shared(none)
  !$omp master
  none = [3, 4]
  !$omp end master
  !$omp barrier
  if (sum(none) /= 7) error stop 20
  !$omp end parallel
  deallocate(grid, none, number, total, text, words)
contains
  ! The task outlives the call, and with it the original of its firstprivate variable.
  subroutine spawn(index)
    integer, value :: index
    integer, allocatable :: values(:)
    allocate(values(index + 1), source=index + 1)
    !$omp task
    total(index) = sum(values)
    !$omp end task
    values = 0
  end subroutine
end program
