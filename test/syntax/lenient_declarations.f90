! RUN: %check_diagnostics %s -pedantic
!PORTABILITY: [-Womit-function-dummies]
real function area
  !PORTABILITY: [-Wmissing-colons]
  real, width, height(2)
  !PORTABILITY: [-Wmisplaced-entity-length]
  character labels*4(2)
  type box
    !ERROR: PUBLIC and PRIVATE exclude each other
    real, public, private :: side
    !ERROR: PASS and NOPASS exclude each other
    procedure(), pointer, nopass, pass :: action
  end type
  !ERROR: expected '::' after the attributes
  real, save depth
end function

program lenient
  type tally
    !PORTABILITY: [-Wmissing-colons]
    integer count = 0
  end type
  !PORTABILITY: [-Wtriplet-in-array-constructor]
  print *, [1:3]
contains
  subroutine outer
  !PORTABILITY: [-Wnested-subprogram]
  contains
    subroutine inner
    end subroutine
  end subroutine
end
