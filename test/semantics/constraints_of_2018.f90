! RUN: %check_diagnostics %s
module types
  use iso_fortran_env
  type :: price
  contains
    procedure :: negated
    generic :: operator(-) => negated
  end type
  !ERROR: one reference could fit 'opposite' and the binding 'negated'
  interface operator(-)
    module procedure opposite
  end interface
  !ERROR: has a coarray component, so its parent type must have one
  type, extends(price) :: shared_price
    real, allocatable :: bid[:]
  end type
  !ERROR: has a lock or an event, so its parent type must have one
  type, extends(price) :: guarded_price
    type(lock_type) :: guard
  end type
  type :: logged
  contains
    final :: log_end
  end type
  type :: holder
    type(logged) :: part
  end type
contains
  real function negated(p)
    class(price), intent(in) :: p
    negated = 0
  end function
  real function opposite(p)
    class(price), intent(in) :: p
    opposite = 0
  end function
  subroutine log_end(x)
    type(logged) :: x
  end subroutine
  pure subroutine locals(given)
    type(logged), intent(in) :: given
    type(logged), pointer :: elsewhere
    type(logged) :: of_another_rank(2)
    !ERROR: cannot have an impure final subroutine
    type(logged) :: own
  end subroutine
end module

subroutine images(team)
  use iso_fortran_env
  type(team_type) :: team
  !NOTE: is declared here
  !NOTE: is declared here
  integer, save :: code[*]
  real(8) :: times(2)
  !ERROR: cannot hold the status of an image control statement
  sync memory (stat=code[2])
  !ERROR: is coindexed, so 'co_max' cannot define it
  call co_max(code[2])
  do
    !NOTE: the construct starts here
    inner: change team (team)
      sync all
      exit inner
      !ERROR: CYCLE cannot leave CHANGE TEAM
      cycle
      !ERROR: RETURN cannot be inside CHANGE TEAM
      return
      !ERROR: a branch cannot leave CHANGE TEAM
      go to 10
    end team inner
  end do
  !ERROR: must be default real
  x = dtime(times)
  !NOTE: the label is here
10 continue
end subroutine
