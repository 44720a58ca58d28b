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
  !ERROR: the substring (2:5) is outside 'text'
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

module members
  type, abstract :: vague
    integer :: count
    integer, private :: secret
  contains
    procedure, nopass :: answer
  end type
  !NOTE: 'concrete' is declared here
  !NOTE: 'vague' is declared here
  type, extends(vague) :: concrete
    real :: row(2)
  end type
  abstract interface
    !NOTE: 'action' is declared here
    subroutine action
    end subroutine
  end interface
  !NOTE: 'any_answer' is declared here
  interface any_answer
    module procedure answer
  end interface
  !NOTE: 'group' is declared here
  namelist /group/ n
contains
  !NOTE: 'answer' is declared here
  !NOTE: 'answer' is declared here
  !NOTE: 'answer' is declared here
  integer function answer()
    !ERROR: 'answer' is the result variable; a function needs RESULT to call itself
    answer = answer(1)
  end function
  type(concrete) function made()
  end function
end module

subroutine parts(it, many, sized)
  use members
  !NOTE: 'sized' is declared here
  type(concrete) :: it, many(2), sized(*)
  !ERROR: type 'concrete' has no component or binding named 'cuont'
  n = it%cuont
  !ERROR: 'secret' is a PRIVATE member of type 'concrete'
  n = it%secret
  !ERROR: 'vague' is of an abstract type, so only its components can be referred to
  call take(it%vague)
  !ERROR: 'answer' is a procedure and has no value
  n = it%answer
  !ERROR: a part can be selected only from a variable or a named constant
  n = made()%count
  !ERROR: only one part of a designator may be an array
  call take(many%row(:))
  !ERROR: 'sized' is an assumed-size array and needs subscripts here
  call take(sized%count)
  !ERROR: this is not a subscript
  call take(many(*))
end subroutine

subroutine not_values(untyped)
  use members
  !NOTE: 'untyped' is declared here
  type(*) :: untyped
  !NOTE: 'sum' is declared here
  intrinsic :: sum
  !ERROR: 'action' is an abstract interface, not a procedure
  call take(action)
  !ERROR: 'sum' is an intrinsic that can only be called, not passed or pointed at
  call take(sum)
  !ERROR: 'any_answer' is a generic name and needs an argument list
  call take(any_answer)
  !ERROR: 'concrete' is a type, not a variable
  call take(concrete)
  !ERROR: 'group' is a namelist group, not a variable
  call take(group)
  !ERROR: 'answer' is a procedure and has no value; a function reference needs an argument list
  print *, answer
  !ERROR: 'untyped' has an assumed type and can only be an actual argument
  print *, untyped
  !ERROR: NULL() is a disassociated pointer and has no value
  print *, null()
  !ERROR: a BOZ literal has no type, so it cannot be used here
  if (z'1') return
  !ERROR: a part of a complex literal must be a scalar integer or real, not CHARACTER
  print *, (1, 'a')
  !ERROR: .NIL. can only be chosen by a conditional argument
  n = (n > 0 ? 1 : .nil.)
end subroutine
