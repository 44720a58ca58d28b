! RUN: %check_diagnostics %s
! Statements that some scoping units cannot have.
module in_a_module
  !ERROR: IMPORT may appear only in a scope that has a host
  import :: x
  interface
    module subroutine separate
    end subroutine
    subroutine declared(x)
      !ERROR: a DATA statement cannot appear in an interface body
      data y /1/
    end subroutine
  end interface
  !ERROR: a FORMAT statement cannot appear in the specification part of a module
10 format (i1)
  !ERROR: a statement function cannot appear in the specification part of a module
  twice(x) = 2*x
  real :: after
end module

submodule (in_a_module) in_a_submodule
  !ERROR: a FORMAT statement cannot appear in the specification part of a submodule
10 format (i1)
end submodule

block data
  !ERROR: a NAMELIST statement cannot appear in a BLOCK DATA unit
  namelist /group/ x
  !ERROR: an interface block cannot appear in a BLOCK DATA unit
  interface
  end interface
end block data

program in_a_main_program
  !ERROR: a PROTECTED statement cannot appear in a main program
  protected :: x
  real :: x
  block
    !ERROR: an EQUIVALENCE statement cannot appear in a BLOCK construct
    equivalence (a, b)
  end block
contains
  subroutine inner
    !ERROR: ENTRY may appear only in an external or a module subprogram
    entry third
  end subroutine
end program

!ERROR: a separate module procedure must be in a module or a submodule
pure module subroutine outside
end subroutine

subroutine no_module
  interface
    !ERROR: 'inside' is not in a module or a submodule, so it cannot have the MODULE prefix
    module subroutine inside
    end subroutine
  end interface
end subroutine
