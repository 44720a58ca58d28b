! REQUIRES: libomp
! RUN: %run_program -fopenmp
! The barrier of a loop finishes the tasks that it made, while the private variables of the region still exist.
module spawning
  implicit none
contains
  subroutine add_later(total, i)
    integer, intent(inout) :: total
    integer, intent(in) :: i
    integer :: amount
    amount = i
    !$omp task shared(total) firstprivate(amount)
    !$omp atomic
    total = total + amount
    !$omp end task
  end subroutine
end module

program final_barrier
  use spawning
  implicit none
  integer :: total, i
  total = 0
  !$omp parallel num_threads(2) reduction(+: total)
  !$omp do
  do i = 1, 20
    call add_later(total, i)
  end do
  !$omp end parallel
  if (total /= 210) error stop 1
end program
