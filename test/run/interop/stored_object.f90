! Code from the first release links with today's code and runtime: names, calls, descriptors and type tables agree.
! REQUIRES: x86_64-host, cc
! RUN: %rflang -fsyntax-only %S/Inputs/stored.f90
! RUN: %rflang -c %S/Inputs/stored.s
! RUN: %run_program stored.o
! Vectorised loops call this one, which crate abi does not declare.
! RUN: %rflang -print-file-name=librflang_rt.a | xargs llvm-nm | grep "T rflang_power_4"

module extension
  use stored
  implicit none
  type, extends(shape) :: doubled
  contains
    procedure :: perimeter => twice
  end type
contains
  real(8) function twice(self)
    class(doubled), intent(in) :: self
    twice = 2*self%shape%perimeter()
  end function
end module

program stored_object
  use extension
  implicit none
  class(shape), allocatable :: square, copy
  integer :: values(5) = [1, 2, 3, 4, 5]
  allocate (square)
  square%sides = [2, 2, 2, 2]
  allocate (copy, source=square)
  deallocate (square)
  if (copy%tag /= 3 .or. describe(copy, 'p=') /= 'p=8,0') error stop 1
  if (describe(doubled(shape=copy), 'twice ', 3) /= 'twice 48,0') error stop 2
  if (calls /= 42 .or. any(ends(values(5:2:-2)) /= [5, 3])) error stop 3
end program
