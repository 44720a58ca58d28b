! RUN: %rflang -Wall -Werror -fsyntax-only %s
! The constants of an included file need not be used.
program unused_in_header
  implicit none
  include 'omp_lib.h'
  print *, openmp_version
end program
