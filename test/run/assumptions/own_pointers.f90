! RUN: %run_program
! A pointer into an object's own array is seen wherever it is used, though the dummy argument lacks TARGET.
module grids
  implicit none
  type grid
    integer :: cells(8)
    integer, allocatable :: layers(:)
    integer, pointer :: interior(:), top
  end type
contains
  integer function by_assignment(this)
    class(grid) :: this
    this%cells(2) = 1
    this%interior(1) = 2
    by_assignment = this%cells(2)
  end function

  integer function in_a_loop_control(this)
    type(grid) :: this
    integer :: i
    in_a_loop_control = 0
    this%layers(1) = 3
    do i = 1, this%top
      in_a_loop_control = in_a_loop_control + 1
    end do
    this%layers(1) = 0
  end function

  integer function in_a_selector(this)
    type(grid) :: this
    this%layers(1) = 4
    select case (this%top)
    case (4)
      in_a_selector = 1
    case default
      in_a_selector = 0
    end select
    this%layers(1) = 0
  end function

  subroutine set(variable)
    integer :: variable
    variable = 5
  end subroutine

  integer function in_a_call(this)
    type(grid) :: this
    this%layers(1) = 1
    call set(this%top)
    in_a_call = this%layers(1)
  end function

  subroutine set_top(this)
    type(grid) :: this
    this%top = 6
  end subroutine

  integer function in_a_callee(this)
    type(grid) :: this
    this%layers(1) = 1
    call set_top(this)
    in_a_callee = this%layers(1)
  end function

  subroutine link(this)
    type(grid), target :: this
    allocate (this%layers(3), source=0)
    this%interior => this%cells(2:7)
    this%top => this%layers(1)
  end subroutine
end module

program own_pointers
  use grids
  implicit none
  type(grid) :: g
  call link(g)
  if (by_assignment(g) /= 2) error stop 1
  if (in_a_loop_control(g) /= 3) error stop 2
  if (in_a_selector(g) /= 1) error stop 3
  if (in_a_call(g) /= 5) error stop 4
  if (in_a_callee(g) /= 6) error stop 5
end program
