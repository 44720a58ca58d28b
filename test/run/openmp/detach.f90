! A detached task is complete only once its event is fulfilled, by its creator, by itself or by another task.
! REQUIRES: libomp
! RUN: %run_program -fopenmp
program detach
  use omp_lib
  implicit none
  integer :: total, round
  total = 0
  !$omp parallel num_threads(3) reduction(+:total)
  do round = 1, 50
    total = total + in_order()
  end do
  !$omp end parallel
  if (total /= 3*50*35) error stop 1
contains
  integer function in_order() result(value)
    integer(omp_event_handle_kind) :: late, own
    logical :: is_fulfilled
    integer :: i
    is_fulfilled = .false.
    !$omp task detach(late) depend(out: value) shared(value)
    value = 1
    !$omp end task
    !$omp task detach(own) depend(inout: value) shared(value, is_fulfilled)
    if (.not. is_fulfilled) error stop 2
    value = value*5
    call omp_fulfill_event(own)
    !$omp end task
    !$omp task depend(inout: value) shared(value)
    value = value*7
    !$omp end task
    do i = 1, 10
      !$omp taskyield
    end do
    !$omp task shared(is_fulfilled)
    is_fulfilled = .true.
    call omp_fulfill_event(late)
    !$omp end task
    !$omp taskwait
  end function
end program
