! What gfortran lets pass, and programs therefore do.
! RUN: %check_diagnostics %s -pedantic
module logging
  type :: logged
  contains
    final :: say
  end type
  type :: holder
    type(logged) :: part
  end type
contains
  subroutine say(it)
    type(logged) :: it
    print *, 'gone'
  end subroutine

  pure subroutine locals()
    !PORTABILITY: so it should not be finalized by an impure one [-Wimpure-final]
    type(holder) :: nested
    !PORTABILITY: [-Wimpure-final]
    type(logged), allocatable :: later
  end subroutine
end module
