! An object with a coarray component may be an array, or allocatable.
! RUN: %run_program
module fields
  implicit none
  type field
    real, allocatable :: values(:)[:]
  end type
  type model
    type(field), allocatable :: parts(:)
  end type
end module

use fields
call work
contains
  subroutine work
    type(field) :: pair(2)
    type(field), allocatable :: one
    type(model) :: whole
    allocate (one, whole%parts(3))
    allocate (pair(2)%values(2)[*], one%values(3)[*], whole%parts(3)%values(4)[*])
    pair(2)%values = 1
    one%values = 2
    whole%parts(3)%values(:)[1] = 3
    if (allocated(pair(1)%values)) error stop 1
    if (pair(2)%values(1)[1] + one%values(3)[1] + sum(whole%parts(3)%values) /= 15) error stop 2
    deallocate (one)
  end subroutine
end
