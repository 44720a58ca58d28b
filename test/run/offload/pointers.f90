! REQUIRES: libomptarget
! RUN: %rflang %offload -O0 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: %rflang %offload -O2 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
program main
  implicit none
  type view
    integer, pointer :: p(:) => null()
  end type
  integer, target :: store(8), other(2)
  integer, pointer :: p(:), nothing(:)
  type(view) :: v
  logical :: answers(2)
  store = 1
  p(0:) => store(2:8:2)
  nothing => null()
  !$omp target
  p(0) = p(0) + ubound(p, 1)
  answers = [associated(p), associated(nothing)]
  !$omp end target
  if (store(2) /= 4 .or. sum(store) /= 11 .or. any(answers .neqv. [.true., .false.])) error stop 1
  if (.not. associated(p, store(2:8:2))) error stop 2

  ! Both names lead to one copy.
  store = 1
  p => store(3:4)
  !$omp target data map(to: store)
  !$omp target map(from: other)
  p = 9
  other = store(2:3)
  !$omp end target
  !$omp end target data
  if (any(other /= [1, 9]) .or. any(store /= 1)) error stop 3

  v%p => store
  !$omp target map(tofrom: v, v%p)
  v%p(8) = 6
  !$omp end target
  if (store(8) /= 6 .or. .not. associated(v%p, store)) error stop 4

  ! A component is attached to a target that is there already.
  !$omp target enter data map(to: store)
  !$omp target map(tofrom: v)
  v%p(1) = 7
  !$omp end target
  if (store(1) /= 1 .or. .not. associated(v%p, store)) error stop 5
  !$omp target exit data map(from: store)
  if (store(1) /= 7) error stop 6
end program
