! What gfortran and flang both refuse, but old compilers took.
! RUN: %check_diagnostics %s
! RUN: %rflang -fsyntax-only -std=legacy %s 2>&1 | grep -c 'warning: .*\[-Wlegacy\]' | grep -x 14
module left
  interface either
    module procedure of_left
  end interface
contains
  subroutine of_left(n)
  end subroutine
end module

module right
  interface either
    module procedure of_right
  end interface
contains
  subroutine of_right(n)
  end subroutine
end module

subroutine ambiguous
  use left
  use right
  !ERROR: the generic 'either' is ambiguous: this reference fits
  call either(1)
end

subroutine storage
  type started
    sequence
    integer :: n = 1
  end type
  type(started) :: shared, filled
  !ERROR: 'shared' has default initialization, so it cannot be in COMMON
  common /pool/ shared
  !ERROR: an object that has default initialization cannot be in DATA
  data filled /started(2)/
  data late /1, 2/
  !ERROR: the bounds of 'late' must be declared before its DATA
  dimension late(2)
  complex :: z(2)
  !ERROR: characters initialize a variable that is not of a character type
  data z /'abcdefgh', 8Habcdefgh/
  integer :: outer
  type chain
    integer, pointer :: link
  end type
  type(chain) :: first
  integer, target, save :: one, two
  !ERROR: this pointer is initialized more than once
  data first%link /one/, first%link /two/
  block
    !ERROR: 'outer' is declared outside the BLOCK that has this DATA
    data outer /1/
  end block
end

block data
  !ERROR: 'alone' is not in COMMON, so BLOCK DATA cannot initialize it
  data alone /1.0/
end

subroutine statements(n)
  character(4) :: text
  !ERROR: 'later' is used before the ENTRY statement whose argument it is
  n = later
  entry other(later)
  !ERROR: a Hollerith constant cannot be compared
  if (n == 4Habcd) return
  !ERROR: the I edit descriptor needs a positive width for input
  read (*, '(i0)') n
  !ERROR: a FORMAT statement cannot have a comma before ')'
1 format (i1,)
end

subroutine attributes(x)
  optional :: x
  !ERROR: 'x' already has the OPTIONAL attribute
  optional :: x
contains
  !ERROR: 'inner' is not an external or a module procedure, so it cannot have NAME=
  subroutine inner() bind(c, name='inner')
  end subroutine
end

subroutine substrings
  !NOTE: 'text' is declared here
  character(2) :: text
  !ERROR: the substring (1:3) is outside 'text'
  text(1:3) = ''
end
