! RUN: %check_diagnostics %s -fopenmp
module outside
  integer :: own, plain
  !$omp threadprivate(own)
end module

subroutine lists(sized, given)
  use outside
  !NOTE: 'sized' is declared here
  real :: sized(*)
  !NOTE: 'given' is declared here
  integer, intent(in) :: given
  !NOTE: 'limit' is declared here
  integer, parameter :: limit = 1
  !NOTE: 'x' is declared here
  real :: x
  real :: array(2)
  !ERROR: only a whole variable can be in PRIVATE
  !ERROR: 'limit' is not a variable, so it cannot be in PRIVATE
  !ERROR: 'sized' has an assumed size, so it cannot be in FIRSTPRIVATE
  !ERROR: no COMMON statement here declares /missing/
  !$omp parallel private(array(1), limit) firstprivate(sized, given) shared(/missing/)
  !$omp end parallel
  !NOTE: first named here
  !ERROR: 'array' is already in PRIVATE on this directive
  !$omp task private(array) shared(array)
  !$omp end task
  !NOTE: first named here
  !WARNING: 'array' is already in SHARED on this directive
  !$omp task shared(array, array)
  !$omp end task
  !ERROR: 'given' is INTENT(IN), so it cannot be in LASTPRIVATE
  !ERROR: 'x' is not a scalar integer, so it cannot be in LINEAR
  !$omp do firstprivate(array) lastprivate(array, given) linear(x)
  do i = 1, 2
  end do
end subroutine

subroutine default_none(n, sized)
  use outside
  integer, parameter :: limit = 3
  real :: sized(*), fixed(2), x, y
  !NOTE: the construct starts here
  !NOTE: the construct starts here
  !$omp parallel default(none) shared(n)
  do i = 1, n
    own = limit + sized(i) + kind(x) + size(fixed)
  end do
  block
    integer :: inner
    inner = 1
  end block
  !$omp do private(y)
  do j = 1, 2
    y = 0
  end do
  !ERROR: 'plain' needs a data-sharing clause, since PARALLEL has DEFAULT(NONE)
  print *, plain, plain
  !ERROR: 'z' needs a data-sharing clause, since PARALLEL has DEFAULT(NONE)
  !$omp task if(z > 0)
  !$omp end task
  !$omp end parallel
  !NOTE: the construct starts here
  !$omp target defaultmap(none: scalar)
  !ERROR: 'x' needs a data-sharing clause, since TARGET has DEFAULTMAP(NONE)
  fixed = x
  !$omp end target
end subroutine

subroutine contexts
  !$omp parallel private(a) shared(b)
  !ERROR: 'a' must be shared in the parallel region around this construct
  !$omp do reduction(+: a, b)
  do i = 1, 2
  end do
  !$omp single
  !ERROR: 'b' must be private or threadprivate in the parallel region around this construct
  !$omp end single copyprivate(a, b)
  !$omp end parallel
end subroutine

subroutine threadprivate(dummy)
  !NOTE: 'local' is declared here
  integer :: local
  !NOTE: 'member' is declared here
  integer :: member
  !NOTE: 'saved' is declared here
  integer, save :: saved
  !NOTE: 'other' is declared here
  integer, save :: other
  common /c/ member
  !ERROR: 'local' does not have the SAVE attribute, so it cannot be in THREADPRIVATE
  !ERROR: 'member' is in a common block, so it cannot be in THREADPRIVATE
  !$omp threadprivate(local, member, saved, /c/)
  !ERROR: 'saved' is threadprivate, so it cannot be in PRIVATE
  !ERROR: 'other' is not threadprivate, so it cannot be in COPYIN
  !$omp parallel private(saved) copyin(/c/, other)
  !$omp end parallel
end subroutine

subroutine aliases(x)
  !NOTE: 'cell' is declared here
  pointer (address, cell)
  !ERROR: 'cell' is a Cray pointee, so it cannot be in PRIVATE
  !$omp parallel private(cell)
  !$omp end parallel
  !NOTE: 'same' is declared here
  associate (same => x)
    !ERROR: 'same' is an associate name, so it cannot be in PRIVATE
    !$omp parallel private(same)
    !$omp end parallel
  end associate
end subroutine
