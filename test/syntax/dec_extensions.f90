! -pedantic names each of DEC's extensions.
! RUN: %check_diagnostics %s -fdec -pedantic
subroutine named
  !PORTABILITY: [-Wdec-structure]
  structure /point/
    integer x
  end structure
  !PORTABILITY: [-Wdec-structure]
  record /point/ p
  !PORTABILITY: [-Wdec-static]
  integer, static :: n
  !PORTABILITY: [-Wdec-structure]
  p.x = 1
  !PORTABILITY: [-Walternative-ne]
  if (n <> 1) return
  !PORTABILITY: [-Wbitwise-operator]
  n = n .and. 1
  !PORTABILITY: [-Wdec-io]
  type *, n
  !PORTABILITY: [-Wvariable-format]
  print '(i<n>)', n
  !PORTABILITY: [-Wdefault-exponent]
  x = 8e
end
