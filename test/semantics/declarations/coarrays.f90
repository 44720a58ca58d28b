! RUN: %check_diagnostics %s
module coarrays
  use iso_fortran_env, only: lock_type
  type :: holder
    real, allocatable :: spread[:]
  end type
  type :: fixed_holder
    !ERROR: 'spread' is a coarray component, so it must be allocatable, with a deferred coshape
    real :: spread[*]
  end type
  real, codimension[2, *] :: fine
  !ERROR: 'closed' must have '*' as its last upper cobound, and only there
  real :: closed[2]
  !ERROR: 'deferred' must have a deferred coshape, as in [:], exactly if it is allocatable
  real :: deferred[:]
  !ERROR: 'link' is a coarray, so it cannot be a pointer or have VALUE
  real, pointer :: link[*]
  !ERROR: 'bound' is a coarray, so it cannot have BIND(C)
  real, bind(c) :: bound[*]
  !ERROR: 'nested' is a coarray, so its type cannot have a coarray component
  type(holder) :: nested[*]
  !ERROR: 'deep' has more than 15 dimensions and codimensions
  real :: deep(1, 1, 1, 1, 1, 1, 1, 1)[1, 1, 1, 1, 1, 1, 1, *]
  !ERROR: 'aimed' has a coarray component, so it cannot be a pointer or a function result
  type(holder), pointer :: aimed
  !ERROR: 'lock' is or holds a LOCK_TYPE or an EVENT_TYPE, so it must be a coarray
  type(lock_type) :: lock
contains
  function answer(fresh, emptied)
    !ERROR: 'answer' is a function result, so it cannot be a coarray
    real :: answer[*]
    !ERROR: 'fresh' is an allocatable coarray, so it cannot be INTENT(OUT)
    real, allocatable, intent(out) :: fresh[:]
    !ERROR: 'emptied' has a coarray component, so it cannot be INTENT(OUT)
    type(holder), intent(out) :: emptied
    !ERROR: 'local' is a coarray, so it must be a dummy argument, allocatable or saved
    real :: local[*]
  end function
end module
