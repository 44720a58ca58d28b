! RUN: %check_diagnostics %s
! The characteristics of a procedure that is passed or pointed at.
module callbacks
  implicit none
contains
  subroutine model(text, list, f)
    character(2) :: text
    real :: list(2)
    procedure(answer) :: f
  end subroutine
  subroutine other_length(text, list, f)
    character(3) :: text
    real :: list(2)
    procedure(answer) :: f
  end subroutine
  subroutine other_rank(text, list, f)
    character(2) :: text
    real :: list
    procedure(answer) :: f
  end subroutine
  subroutine other_shape(text, list, f)
    character(2) :: text
    real :: list(3)
    procedure(answer) :: f
  end subroutine
  subroutine other_interface(text, list, f)
    character(2) :: text
    real :: list(2)
    procedure(shaped) :: f
  end subroutine
  subroutine no_procedure(text, list, f)
    character(2) :: text
    real :: list(2), f(2)
  end subroutine
  subroutine branching(text, list, *)
    character(2) :: text
    real :: list(2)
  end subroutine
  real function answer()
  end function
  !NOTE: 'shaped' is declared here
  subroutine shaped(list)
    real :: list(:)
  end subroutine
  !NOTE: 'each' is declared here
  elemental subroutine each(x)
    real, intent(in) :: x
  end subroutine

  !NOTE: 'f' is declared here
  !NOTE: 'f' is declared here
  !NOTE: 'f' is declared here
  !NOTE: 'f' is declared here
  !NOTE: 'f' is declared here
  !NOTE: 'f' is declared here
  !NOTE: 'f' is declared here
  !NOTE: 'f' is declared here
  subroutine run(f)
    procedure(model) :: f
  end subroutine
  subroutine evaluate(f)
    !NOTE: 'f' is declared here
    real, external :: f
  end subroutine
  !NOTE: 'f' is declared here
  subroutine aim(f)
    procedure(model), pointer :: f
  end subroutine
end module

program procedure_arguments
  use callbacks
  procedure(), pointer :: vague
  call run(model)
  !ERROR: does not match 'other_length': argument 'text' differs in length
  call run(other_length)
  !ERROR: argument 'list' differs in rank
  call run(other_rank)
  !ERROR: argument 'list' differs in shape
  call run(other_shape)
  !ERROR: argument 'f' differs in its interface
  call run(other_interface)
  !ERROR: argument 'f' differs in being a procedure
  call run(no_procedure)
  !ERROR: argument 3 is an alternate return in only one
  call run(branching)
  !ERROR: it is not a subroutine
  call run(answer)
  !ERROR: it is not a function
  call evaluate(model)
  !ERROR: argument 'f' of 'run' must be a procedure, not INTEGER(4)
  call run(1)
  !ERROR: argument 'f' of 'aim' must be a procedure pointer
  call aim(model)
  !ERROR: 'each' is elemental, so it can be neither passed nor pointed at
  call outside(each)
  !ERROR: one of them has the assumed-shape or assumed-rank argument 'list', so both need an explicit interface
  vague => shaped
end program
