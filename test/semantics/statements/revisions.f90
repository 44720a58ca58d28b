! RUN: %check_diagnostics %s -std=f2003
! RUN: %rflang -fsyntax-only -std=f95 %s 2>&1 | FileCheck --check-prefix=F95 %s
! RUN: %rflang -fsyntax-only -std=f2023 -Werror %s
subroutine revisions(x, any_rank)
  ! F95: CLASS is Fortran 2003, not Fortran 95
  class(*), allocatable :: anything
  !PORTABILITY: an assumed rank is Fortran 2018, not Fortran 2003
  real :: x, any_rank(..)
  allocate (anything, source=x)
  !PORTABILITY: BLOCK is Fortran 2008
  block
    !PORTABILITY: CONTIGUOUS is Fortran 2008
    real, pointer, contiguous :: list(:)
    !PORTABILITY: this intrinsic procedure is Fortran 2008
    x = erf(x)
  end block
  !PORTABILITY: a conditional expression is Fortran 2023
  x = (x > 0 ? x : 0.0)
end subroutine
