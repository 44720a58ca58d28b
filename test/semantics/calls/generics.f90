! RUN: %check_diagnostics %s
! RUN: not %rflang -fsyntax-only %s 2>&1 | FileCheck %s
module lengths
  implicit none
  type :: length
    real :: metres
  contains
    procedure :: add, stretch
    procedure, pass(self) :: times
    generic :: operator(+) => add
    generic :: operator(*) => times
    generic :: grow => stretch
  end type
  interface abs
    module procedure magnitude
  end interface
  interface length
    module procedure from_text
  end interface
contains
  elemental type(length) function add(self, other)
    class(length), intent(in) :: self, other
    add%metres = self%metres + other%metres
  end function
  type(length) function times(factor, self)
    real, intent(in) :: factor
    class(length), intent(in) :: self
    times%metres = factor*self%metres
  end function
  subroutine stretch(self, by)
    class(length), intent(inout) :: self
    real, intent(in) :: by
    self%metres = self%metres + by
  end subroutine
  real function magnitude(self)
    type(length), intent(in) :: self
    magnitude = abs(self%metres)
  end function
  type(length) function from_text(text)
    character(*), intent(in) :: text
    from_text%metres = len(text)
  end function
end module

program generics
  use lengths
  implicit none
  type(length) :: a, many(2)
  a = length('ab') + 2.0*length(abs(-1.0))
  many = many + a
  call a%grow(by=abs(a))
  ! CHECK: 'magnitude' needs {{.*}} for 'self', not LOGICAL(4)
  !ERROR: no specific function of the generic 'abs' fits these arguments
  a%metres = abs(.true.)
  ! CHECK: 'stretch' needs REAL(4) for 'by', not INTEGER(4)
  !ERROR: no specific subroutine of the generic 'grow' fits these arguments
  call a%grow(1)
  ! CHECK: 'stretch' is not elemental, so it needs a scalar object
  !ERROR: no specific subroutine of the generic 'grow' fits these arguments
  call many%grow(1.0)
  !ERROR: '*' is not defined for
  a = a*2.0
  !ERROR: cannot assign REAL(4) to
  a = 1.0
  !ERROR: 'add' is a function, not a subroutine
  call a%add(a)
  !ERROR: 'metres' is not a procedure
  call a%metres
end program

! The nearest specifics come first.
module misfits
  interface store
    module procedure to_pointer, by_callback, with_branch, of_nothing, of_three
  end interface
contains
  subroutine to_pointer(x)
    real, pointer :: x
  end subroutine
  subroutine by_callback(f, n)
    real, external :: f
  end subroutine
  subroutine with_branch(flag, *)
    logical :: flag
  end subroutine
  subroutine of_nothing
  end subroutine
  subroutine of_three(a, b, c)
  end subroutine
  subroutine caller
    integer, external :: counting
    ! CHECK: 'to_pointer' needs a pointer for 'x'
    ! CHECK: 'of_nothing' takes 0 arguments, not 1
    ! CHECK: and 1 more
    !ERROR: no specific subroutine of the generic 'store' fits these arguments
    call store(x)
    ! CHECK: 'by_callback' needs a procedure with another result for 'f'
    !ERROR: no specific subroutine
    call store(counting, 1)
    ! CHECK: 'with_branch' has its alternate returns in other positions
    !ERROR: no specific subroutine
    call store(.true., 1)
    ! CHECK: 'to_pointer' is a subroutine
    !ERROR: no specific function
    x = store()
    call store(.true., *10)
    call store(null())
10 end subroutine
end module
