! RUN: %check_diagnostics %s
module finalized
  type :: resource
  contains
    final :: release
  end type
contains
  pure subroutine release(it)
    type(resource), intent(inout) :: it
  end subroutine
end module

subroutine headers(grid, flag)
  !NOTE: 'i' is declared here
  integer :: i, j, grid(2, 2)
  !NOTE: 'flag' is declared here
  logical :: flag
  !ERROR: 'i' is an index of this header, so its limits cannot depend on it
  forall (i = 1:2, j = 1:i) grid(i, j) = 0
  !ERROR: the index 'x' must be an integer, not REAL(4)
  forall (x = 1:2) grid(int(x), 1) = 0
  !WARNING: FORALL index variable 'j' is not used on the left of this assignment
  forall (i = 1:2, j = 1:2) grid(i, 1) = j
  !ERROR: a step cannot be zero
  forall (i = 1:2:0) grid(i, 1) = 0
  !ERROR: a limit of an index must be a scalar integer, not LOGICAL(4)
  forall (i = 1:flag) grid(i, 1) = 0
  forall (i = 1:2)
    !ERROR: 'i' is already an index of an enclosing construct
    forall (i = 1:2) grid(i, 1) = 0
  end forall
  !ERROR: 'i' is already declared
  !NOTE: first declared here
  do concurrent (i = 1:2, i = 1:2)
  end do
  do concurrent (i = 1:2)
    !ERROR: ADVANCE= cannot appear inside DO CONCURRENT
    write (*, '(i1)', advance='no') i
  end do
end subroutine

!NOTE: 'n' is declared here
subroutine locality(n, sized, anything)
  use finalized
  !NOTE: 'limit' is declared here
  integer, parameter :: limit = 2
  !NOTE: 'sized' is declared here
  !NOTE: 'x' is declared here
  real :: sized(*), x
  !NOTE: 'anything' is declared here
  class(*) :: anything
  !NOTE: 'held' is declared here
  type(resource) :: held
  !ERROR: 'limit' is not a variable
  do concurrent (i = 1:2) local(limit)
  end do
  !ERROR: 'x' is already named in this DO CONCURRENT statement
  !NOTE: 'x' is declared here
  do concurrent (i = 1:2) local(x) shared(x)
  end do
  !ERROR: 'sized' has an assumed size or rank, so it cannot be LOCAL or LOCAL_INIT
  do concurrent (i = 1:2) local(sized)
  end do
  !ERROR: 'anything' is polymorphic, so it cannot be LOCAL or LOCAL_INIT
  do concurrent (i = 1:2) local(anything)
  end do
  !ERROR: 'held' is finalizable, so it cannot be LOCAL or LOCAL_INIT
  do concurrent (i = 1:2) local_init(held)
  end do
  !ERROR: 'n' is used in the header, so it cannot be LOCAL or LOCAL_INIT
  do concurrent (i = 1:n) local(n)
  end do
  !ERROR: 'x' is REAL(4), which this operation cannot reduce
  do concurrent (i = 1:2) reduce(iand: x)
  end do
end subroutine
