! RUN: %check_diagnostics %s
subroutine designators(assumed, any_rank)
  implicit none
  type :: cell
    !NOTE: 'row' is declared here
    real :: row(3)
    real, pointer :: link
  end type
  !NOTE: 'assumed' is declared here
  !NOTE: 'assumed' is declared here
  real :: assumed(2, *)
  !NOTE: 'any_rank' is declared here
  real :: any_rank(..)
  !NOTE: 'grid' is declared here
  !NOTE: 'grid' is declared here
  real :: grid(2, 2)
  !NOTE: 'x' is declared here
  !NOTE: 'x' is declared here
  real :: x = 0
  !NOTE: 'text' is declared here
  !NOTE: 'text' is declared here
  character(4) :: text
  type(cell) :: cells(2)
  complex :: z(2) = 0
  grid(:, 1) = cells%row(1) + z%re + assumed(:, 1) + text%len + z%kind
  text(2:) = text(:3)
  !ERROR: 'grid' has rank 2, but is given 1 subscript
  x = grid(1)
  !WARNING: subscript 3 is above the upper bound 2 of 'grid' in dimension 2
  x = grid(1, 3)
  !ERROR: a subscript must be an integer, not LOGICAL(4)
  x = grid(1, .true.)
  !ERROR: a vector subscript must have rank 1, not 2
  grid(int(grid), 1) = 0
  !ERROR: a stride cannot be zero
  grid(::0, 1) = 0
  !ERROR: 'x' is neither an array nor a function
  grid = x(1)
  !ERROR: 'x' is REAL(4), which has no component 're'
  grid = x%re
  !ERROR: 'text' is a string here, so it takes a range
  text = text(1)
  !WARNING: the substring (2:5) is outside 'text'
  text(2:5) = ''
  !ERROR: only one part of a designator may be an array
  cells%row = 0
  !ERROR: 'row' has one list of subscripts too many
  cells(1)%row(1)(2) = 0
  !ERROR: pointer component 'link' cannot be taken of an array
  cells%link = 0
  !ERROR: 'assumed' is an assumed-size array and needs subscripts here
  assumed = 0
  !ERROR: its last dimension needs an upper bound
  assumed(1, :) = 0
  !ERROR: 'any_rank' has an assumed rank
  x = any_rank + 1
end subroutine
