! RUN: %run_program
! A procedure with a binding label may have the name of another program unit, and what they contain stays apart.
integer(c_int) function next() bind(c, name='next_small')
  use iso_c_binding
  integer :: state = 1
  call advance
  next = state
contains
  subroutine advance
    state = state + 1
  end subroutine
end function

integer(c_int) function next() bind(c, name='next_large')
  use iso_c_binding
  integer :: state = 10
  call advance
  next = state
contains
  subroutine advance
    state = state + 10
  end subroutine
end function

program same_name
  use iso_c_binding
  implicit none
  interface
    integer(c_int) function small() bind(c, name='next_small')
      import
    end function
    integer(c_int) function large() bind(c, name='next_large')
      import
    end function
  end interface
  if (small() /= 2) error stop 1
  if (large() /= 20) error stop 2
  if (small() /= 3) error stop 3
end program
