! RUN: %run_program
! A structure constructor may leave out a component whose type has a default for everything.
program nested_defaults
  implicit none
  type :: limits
    integer :: steps = 50
    real, allocatable :: history(:)
  end type
  type :: stage
    type(limits) :: inner
  end type
  type :: solver
    integer :: order
    type(stage) :: first, others(2)
  end type
  type(solver), parameter :: fixed = solver(1)
  type(solver) :: made
  integer :: order
  order = 3
  made%others(2)%inner = limits(1, [1.0])
  made = solver(order)
  if (made%order /= 3 .or. made%first%inner%steps /= 50 .or. any(made%others%inner%steps /= 50)) error stop 1
  if (allocated(made%others(2)%inner%history) .or. fixed%others(2)%inner%steps /= 50) error stop 2
end program
