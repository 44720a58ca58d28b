! REQUIRES: libomp
! RUN: %run_program -fopenmp
! Dummy arguments of every shape, automatic arrays, pointers and common blocks in the data-sharing clauses.
module dummies
  use omp_lib
  implicit none
contains
  subroutine of_assumed_shape(a, total)
    integer, intent(inout) :: a(-1:, :), total(:)
    integer :: i
    !$omp parallel private(a)
    if (any(lbound(a) /= [-1, 1]) .or. any(shape(a) /= [3, 2])) error stop 1
    a = omp_get_thread_num()
    !$omp barrier
    if (sum(a) /= 6 * omp_get_thread_num()) error stop 2
    !$omp end parallel

    !$omp parallel firstprivate(a)
    if (any(a /= reshape([1, 3, 5, 19, 21, 23], [3, 2])) .or. sum_of(a, 6) /= 72) error stop 3
    !$omp barrier
    a(0, :) = 0
    !$omp end parallel

    !$omp parallel do firstprivate(a) lastprivate(a) reduction(+:total)
    do i = 1, 10
      a(0, 2) = -i
      total = total + [1, i]
    end do
  end subroutine

  integer function sum_of(a, n)
    integer, intent(in) :: n, a(*)
    integer :: i
    sum_of = 0
    !$omp parallel do default(none) shared(n) reduction(+:sum_of)
    do i = 1, n
      sum_of = sum_of + a(i)
    end do
  end function

  subroutine of_explicit_shape(n, a)
    integer :: n
    real :: a(0:n), work(n, 2)
    integer :: i
    work = 1
    n = 100
    !$omp parallel firstprivate(work) private(n)
    if (size(work) /= 6 .or. ubound(a, 1) /= 3) error stop 4
    !$omp do reduction(max:a)
    do i = 0, 11
      a(mod(i, 4)) = max(a(mod(i, 4)), i + work(3, 2))
    end do
    !$omp single
    !$omp task
    if (any(shape(work) /= [3, 2]) .or. any(work /= 1)) error stop 5
    !$omp end task
    work = 2
    !$omp end single
    !$omp end parallel
  end subroutine

  subroutine of_optional(expected, scalar, array, held, by_value)
    logical, intent(in) :: expected
    integer, optional :: scalar, array(:)
    integer, optional, allocatable :: held(:)
    integer, optional, value :: by_value
    integer :: i
    !$omp parallel firstprivate(scalar, array, held, by_value)
    if (any([present(scalar), present(array), present(held), present(by_value)] .neqv. expected)) error stop 6
    if (expected) then
      if (scalar + sum(array) + sum(held) + by_value /= 20) error stop 7
    end if
    !$omp end parallel
    !$omp parallel do lastprivate(scalar)
    do i = 1, 4
      if (present(scalar)) scalar = i
    end do
  end subroutine

  integer function twice(n)
    integer, intent(in) :: n
    twice = 2 * n
  end function

  subroutine of_procedures(given)
    procedure(twice) :: given
    procedure(twice), pointer :: chosen
    chosen => given
    !$omp parallel default(none) firstprivate(chosen)
    if (chosen(2) + given(3) /= 10) error stop 8
    !$omp barrier
    chosen => null()
    !$omp end parallel
    if (.not. associated(chosen)) error stop 9
  end subroutine
end module

program private_dummies
  use dummies
  implicit none
  integer, target :: grid(6, 4), total(3) = [5, 6, 7]
  integer, pointer :: row(:)
  integer, allocatable :: held(:)
  integer :: i, n, first, second(2)
  real :: peaks(4) = [0, 0, 50, 0]
  common /shared_block/ first, second

  call omp_set_dynamic(.false.)
  call omp_set_num_threads(3)
  grid = reshape([(i, i = 1, 24)], [6, 4])
  call of_assumed_shape(grid(::2, ::3), total(3:1:-2))
  if (grid(3, 4) /= -10 .or. sum(grid) /= 269 .or. any(total /= [60, 6, 17])) error stop 10

  n = 3
  call of_explicit_shape(n, peaks)
  if (any(peaks /= [9, 10, 50, 12])) error stop 11

  n = 1
  held = [4, 5]
  call of_optional(.false.)
  call of_optional(.true., n, [2, 3], held, 5)
  if (n /= 4) error stop 12
  call of_procedures(twice)

  !$omp parallel do lastprivate(row)
  do i = 1, 6
    row(0:) => grid(i, :)
  end do
  if (.not. associated(row, grid(6, :)) .or. lbound(row, 1) /= 0) error stop 13
  !$omp parallel private(row)
  !$omp single
  row => total(3:1:-1)
  !$omp end single copyprivate(row)
  if (any(row /= [17, 6, 60])) error stop 14
  !$omp end parallel

  first = 1
  second = [2, 3]
  !$omp parallel do firstprivate(/shared_block/) lastprivate(/shared_block/)
  do i = 1, 5
    second(1) = first + i
  end do
  if (first /= 1 .or. any(second /= [6, 3])) error stop 15
end program
