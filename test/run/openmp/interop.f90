! REQUIRES: libomp
! RUN: %run_program -fopenmp
module scaling
  use omp_lib
  implicit none
  logical :: is_doubled = .false.
contains
  pure integer function scaled(x)
    integer, intent(in) :: x
    !$omp declare variant(doubled) match(user={condition(is_doubled)})
    scaled = x
  end function

  pure integer function doubled(x)
    integer, intent(in) :: x
    doubled = 2 * x
  end function

  subroutine store(x)
    integer, intent(out) :: x
    !$omp declare variant(store_with_objects) match(construct={dispatch}, user={condition(is_doubled)}) &
    !$omp append_args(interop(target), interop(targetsync))
    x = 1
  end subroutine

  subroutine store_with_objects(x, one, other)
    integer, intent(out) :: x
    integer(omp_interop_kind) :: one
    integer(omp_interop_kind), value :: other
    x = merge(2, 3, one == omp_interop_none .and. other == omp_interop_none)
  end subroutine
end module

program interop
  use scaling
  implicit none
  integer(omp_interop_kind) :: object
  integer :: x, i
  do i = 1, 2
    is_doubled = i == 2
    !$omp dispatch
    call store(x)
    if (x /= i .or. scaled(5) /= 5 * i .or. length(5) /= 5 * i) error stop 1
  end do

  object = 5
  !$omp parallel num_threads(2)
  !$omp single
  !$omp task depend(out: x)
  x = 9
  !$omp end task
  !$omp interop init(prefer_type(omp_ifr_cuda, 'hip'), targetsync: object) depend(in: x)
  if (x /= 9 .or. object /= omp_interop_none) error stop 2
  !$omp interop use(object) nowait
  !$omp interop destroy(object) depend(inout: x)
  !$omp end single
  !$omp end parallel
contains
  integer function length(n)
    integer, intent(in) :: n
    character(scaled(n)) :: text
    length = len(text)
  end function
end program
