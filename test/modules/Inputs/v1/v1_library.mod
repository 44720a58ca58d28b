!rflang-module v1 3711 efda0b6342faca08
!kinds 4 4 8 4 4
!needs v1_base non_intrinsic fe73d14332399d29
MODULE v1_library
  USE, NON_INTRINSIC :: v1_base
  USE, INTRINSIC :: iso_c_binding, ONLY: c_int, c_ptr, c_null_ptr
  IMPLICIT NONE (TYPE, EXTERNAL)
  INTEGER, PARAMETER :: margin = 2
  TYPE, EXTENDS(figure) :: square
    REAL(KIND=wp) :: side = 1
    INTEGER, PRIVATE :: secret = 7
    PROCEDURE(measure), POINTER, NOPASS :: other => null()
  CONTAINS
    PROCEDURE :: area
    PROCEDURE, PRIVATE, PASS(right) :: scaled
    GENERIC :: operator(*) => scaled
    PROCEDURE, NON_OVERRIDABLE :: reveal
    FINAL :: finish
  END TYPE square
  TYPE :: grid(k, n)
    INTEGER, KIND :: k = 4
    INTEGER, LEN :: n
    INTEGER(KIND=k) :: cells(n)
  END TYPE grid
  TYPE :: text
    SEQUENCE
    CHARACTER(LEN=4) :: letters
  END TYPE text
  TYPE, BIND(C) :: handle
    TYPE(c_ptr) :: address = c_null_ptr
    INTEGER(KIND=c_int) :: size(margin) = 3
  END TYPE handle
  TYPE(text), PARAMETER :: origin = text("zero")
  INTEGER, PROTECTED :: finalized
  PROCEDURE(measure), POINTER :: action
  INTEGER :: first, second, overlay(2), level, calls
  COMMON /v1_pair/ first, second
  EQUIVALENCE (overlay, first)
  NAMELIST /settings/ level
  !$OMP DECLARE REDUCTION (longest: INTEGER: omp_out = max(omp_out, omp_in)) INITIALIZER(omp_priv = 0)
  INTERFACE square
    MODULE PROCEDURE :: square_of
  END INTERFACE
  INTERFACE operator(.twice.)
    MODULE PROCEDURE :: twice
  END INTERFACE
  GENERIC :: assignment(=) => text_from
  GENERIC :: write(formatted) => write_text
  INTERFACE
    INTEGER(KIND=c_int) FUNCTION absolute(n) BIND(C, NAME="abs")
      IMPORT
      INTEGER(KIND=c_int), VALUE :: n
    END FUNCTION absolute
    MODULE INTEGER FUNCTION rank_of(anything)
      CLASS(*), INTENT(IN) :: anything(..)
    END FUNCTION rank_of
  END INTERFACE
  PRIVATE
  PUBLIC :: square, grid, text, handle, origin, operator(.twice.), assignment(=), write(formatted)
  PUBLIC :: padded, rank_of, first_word, absolute, action, finalized, second, overlay, settings, level, calls
  PUBLIC :: longest, add, add_twice, wp, green
  !$OMP THREADPRIVATE (calls)
CONTAINS
  PURE REAL(KIND=wp) FUNCTION area(self)
    CLASS(square), INTENT(IN) :: self
  END FUNCTION area
  REAL(KIND=wp) FUNCTION scaled(left, right)
    INTEGER, INTENT(IN) :: left
    CLASS(square), INTENT(IN) :: right
  END FUNCTION scaled
  INTEGER FUNCTION reveal(self)
    CLASS(square), INTENT(IN) :: self
  END FUNCTION reveal
  SUBROUTINE finish(self)
    TYPE(square), INTENT(INOUT) :: self
  END SUBROUTINE finish
  FUNCTION square_of(side) RESULT(new)
    INTEGER, INTENT(IN) :: side
    CLASS(figure), ALLOCATABLE :: new
  END FUNCTION square_of
  ELEMENTAL INTEGER FUNCTION twice(n)
    INTEGER, INTENT(IN) :: n
  END FUNCTION twice
  SUBROUTINE text_from(to, n)
    TYPE(text), INTENT(OUT) :: to
    INTEGER, INTENT(IN) :: n
  END SUBROUTINE text_from
  SUBROUTINE write_text(self, unit, style, widths, status, message)
    TYPE(text), INTENT(IN) :: self
    INTEGER, INTENT(IN) :: unit, widths(:)
    CHARACTER(LEN=*), INTENT(IN) :: style
    INTEGER, INTENT(OUT) :: status
    CHARACTER(LEN=*), INTENT(INOUT) :: message
  END SUBROUTINE write_text
  PURE INTEGER FUNCTION width(word)
    CHARACTER(LEN=*), INTENT(IN) :: word
  END FUNCTION width
  FUNCTION padded(word, count, fill)
    CHARACTER(LEN=*), INTENT(IN) :: word
    INTEGER, VALUE :: count
    CHARACTER, OPTIONAL, INTENT(IN) :: fill
    CHARACTER(LEN=width(word)) :: padded(count)
  END FUNCTION padded
  INTEGER FUNCTION first_word(buffer)
    !DIR$ ignore_tkr buffer
    INTEGER :: buffer(*)
  END FUNCTION first_word
  SUBROUTINE add(n, *)
    INTEGER :: n
    ENTRY add_twice(n)
  END SUBROUTINE add
END MODULE v1_library
