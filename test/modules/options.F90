! A module keeps the meaning that the options gave it when it was compiled, and its directives.
! RUN: %rflang -fsyntax-only -fdefault-real-8 -DMODULE %s
! RUN: %rflang -fsyntax-only -fimplicit-none %s
#ifdef MODULE
module promoted
  parameter (third = 1. / 3)
contains
  subroutine send(buffer, scale)
    !dir$ ignore_tkr buffer
    real :: buffer(*)
  end subroutine
end module
#else
program user
  use promoted
  real(merge(8, -1, third == 1d0 / 3)) :: scale
  call send(1, scale)
end program
#endif
