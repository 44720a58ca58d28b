! RUN: %run_program
! RUN: grep 'depth = 2' ranks.mod
! RUN: grep 'RANK(depth)' ranks.mod
module ranks
  implicit none
  integer, parameter, private :: depth = 2
  real, rank(depth), allocatable :: table
contains
  function doubled(x) result(y)
    real, rank(2), intent(in) :: x
    real, rank(rank(x)), allocatable :: y
    if (any(lbound(x) /= 1)) error stop 1
    y = 2*x
  end function
end module

program rank_clause
  use ranks
  implicit none
  integer, target :: list(3) = [1, 2, 3]
  integer, rank(1), pointer :: view, grid(:, :)
  integer, rank(0) :: scalar
  allocate (table(0:1, 3), source=1.0)
  if (any(shape(doubled(table)) /= [2, 3]) .or. sum(doubled(table)) /= 12) error stop 2
  view => list(2:)
  scalar = sum(view)
  if (scalar /= 5 .or. rank(scalar) /= 0 .or. rank(grid) /= 2) error stop 3
end program
