! A module file is left alone unless its users could see the change.
! RUN: %rflang -fsyntax-only %s
! RUN: touch -t 200001010000 stable.mod && touch -t 200101010000 stamp
! RUN: %rflang -fsyntax-only -DINSIDE %s
! RUN: test stamp -nt stable.mod
! RUN: %rflang -fsyntax-only -DOUTSIDE %s
! RUN: test stable.mod -nt stamp
module stable
  private
  public :: run, level
#ifdef INSIDE
  integer :: level = 2, scratch(10)
#else
  integer :: level = 1, scratch(20)
#endif
contains
  subroutine run(x)
#ifdef INSIDE
    use iso_c_binding
    integer(c_int) :: local
#endif
    real :: x
#ifdef OUTSIDE
    optional :: x
#endif
  end subroutine
#ifdef INSIDE
  subroutine helper
  end subroutine
#endif
end module
