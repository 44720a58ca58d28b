! The value of an allocatable component is converted only if it is allocated.
! RUN: %run_program
implicit none
type box
  real(8), allocatable :: values(:)
  integer(8), allocatable :: count
end type
call check
contains
subroutine check
  real, allocatable :: values(:)
  integer, allocatable :: count
  type(box) :: made
  made = box(values, count)
  if (allocated(made%values) .or. allocated(made%count)) error stop 1
  allocate (values(3:4), source=1.5)
  count = 2
  made = box(values, count)
  if (any(made%values /= 1.5) .or. made%count /= 2) error stop 2
  if (lbound(made%values, 1) /= 3) error stop 3
end subroutine
end
