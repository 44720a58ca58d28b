! The last -std= decides what is an extension.
! RUN: %check_diagnostics %s -std=f2018
! RUN: %check_diagnostics %s -pedantic -std=legacy
! RUN: %rflang -fsyntax-only -std=f2008 %s 2>&1 | count 0
! RUN: %rflang -fsyntax-only -std=f2018 -std=legacy %s 2>&1 | count 0
subroutine deleted(n)
  !PORTABILITY: the arithmetic IF is not standard Fortran
  if (n) 10, 10, 20
10 do 15 i = 1, 3
  !PORTABILITY: a DO loop that ends on neither END DO nor CONTINUE
15 n = n + i
20 end subroutine
