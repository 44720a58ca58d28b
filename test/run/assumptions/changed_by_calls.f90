! RUN: %run_program %S/Inputs/changed_by_calls.f90
! What a dummy argument refers to may be changed, or read, by a call that the compiler cannot see into.
module counters
  implicit none
  integer :: steps, history(4)
  type ticket
    integer :: unused = 0
  contains
    final :: hand_in
  end type
contains
  subroutine hand_in(this)
    type(ticket), intent(inout) :: this
    steps = steps + 1
  end subroutine

  subroutine step
    steps = steps + 1
    history(1) = steps
  end subroutine

  integer function across_a_module_procedure(n)
    integer :: n
    across_a_module_procedure = n
    call step
    across_a_module_procedure = n - across_a_module_procedure
  end function

  integer function in_an_array(a)
    integer :: a(4)
    a(1) = -1
    call step
    in_an_array = a(1)
  end function

  integer function across_input(a)
    integer :: a(4)
    character(20) :: text = '&log history=7 /'
    namelist /log/ history
    a(1) = -1
    read (text, nml=log)
    across_input = a(1)
  end function

  integer function across_a_final_subroutine(n)
    integer :: n
    across_a_final_subroutine = n
    block
      type(ticket) :: local
      local%unused = 1
    end block
    across_a_final_subroutine = n - across_a_final_subroutine
  end function
end module

program changed_by_calls
  use counters
  implicit none
  integer, external :: across_a_subroutine, across_a_function, across_a_dummy_procedure, stored_before_a_call
  external :: bump
  integer :: m
  common /state/ m
  m = 1
  if (across_a_subroutine(m) /= 1) error stop 1
  if (across_a_function(m) /= 1) error stop 2
  if (across_a_dummy_procedure(m, bump) /= 1) error stop 3
  if (stored_before_a_call(m) /= 42) error stop 4
  steps = 0
  if (across_a_module_procedure(steps) /= 1) error stop 5
  if (in_an_array(history) /= 2) error stop 6
  if (across_a_final_subroutine(steps) /= 1) error stop 7
  if (across_input(history) /= 7) error stop 8
end program

subroutine bump
  common /state/ m
  m = m + 1
end subroutine

integer function bumped()
  common /state/ m
  m = m + 1
  bumped = m
end function
