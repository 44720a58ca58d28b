! RUN: %check_diagnostics %s -std=f95
! The standard that brought each feature. A statement is reported once, for its newest feature.
module declarations
  !PORTABILITY: the nature of a module is Fortran 2003
  use, intrinsic :: iso_fortran_env
  !PORTABILITY: IMPLICIT NONE (EXTERNAL) is Fortran 2018
  implicit none (external)
  !PORTABILITY: a type with parameters is Fortran 2003
  type :: row(n)
    integer, len :: n
  end type
  !PORTABILITY: an allocatable component is Fortran 2003
  type :: growing
    real, allocatable :: list(:)
  end type
  !PORTABILITY: a procedure pointer component is Fortran 2003
  type :: calling
    procedure(), pointer, nopass :: code
  end type
  !PORTABILITY: a coarray is Fortran 2008
  real, codimension[*] :: spread
  !PORTABILITY: the RANK clause is Fortran 2023
  real, allocatable, rank(2) :: grid
  !PORTABILITY: the type of another entity is Fortran 2023
  typeof(grid) :: element
  !PORTABILITY: an abstract interface is Fortran 2003
  abstract interface
    subroutine action
      !PORTABILITY: this form of IMPORT is Fortran 2018
      import, none
    end subroutine
  end interface
  !PORTABILITY: a GENERIC statement outside a type is Fortran 2018
  generic :: any_name => once
contains
  !PORTABILITY: NON_RECURSIVE is Fortran 2018
  non_recursive subroutine once
  end subroutine
end module

subroutine statements(list, text)
  real, pointer :: list(:)
  character(*) :: text
  !PORTABILITY: a type in an array constructor is Fortran 2003
  list = (/real :: 1/)
  !PORTABILITY: a type in ALLOCATE is Fortran 2003
  allocate (real :: list(2))
  !PORTABILITY: ERRMSG= is Fortran 2003
  deallocate (list, errmsg=text)
  !PORTABILITY: a pointer assignment with bounds is Fortran 2003
  list(0:) => list
  !PORTABILITY: a specifier of this statement is Fortran 2003
  read (1, *, iomsg=text) list
  !PORTABILITY: ASSOCIATE is Fortran 2003
  associate (same => list)
  end associate
  !PORTABILITY: CRITICAL is Fortran 2008
  critical
  end critical
  !PORTABILITY: this statement is Fortran 2008
  sync all
  !PORTABILITY: DO CONCURRENT is Fortran 2008
  do concurrent (i = 1:2)
  end do
  !PORTABILITY: a locality specification is Fortran 2018
  do concurrent (i = 1:2) local(x)
  end do
  !PORTABILITY: REDUCE locality is Fortran 2023
  do concurrent (i = 1:2) reduce(+: x)
  end do
  !PORTABILITY: FAIL IMAGE is Fortran 2018
  fail image
  !PORTABILITY: QUIET= is Fortran 2018
  stop, quiet=.true.
end subroutine
