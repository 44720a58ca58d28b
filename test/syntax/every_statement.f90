! Every statement of the language, written as the unparser writes it. Only the syntax makes sense.
! RUN: %rflang_fc1 -fdebug-unparse-no-sema %s > unparsed
! RUN: grep -v '^!' %s | diff - unparsed
MODULE shapes
  USE, INTRINSIC :: iso_c_binding, ONLY: c_int, long => c_long
  USE, NON_INTRINSIC :: vectors, operator(.times.) => operator(.cross.)
  USE units, ONLY: assignment(=), operator(/), operator(//), operator(.not.), write(formatted)
  USE nothing, ONLY:
  IMPLICIT NONE (TYPE, EXTERNAL)
  PRIVATE
  PUBLIC :: shape, operator(==), read(unformatted)
  INTEGER, PARAMETER :: dp = kind(1d0), table(*) = [1, 2]
  REAL(KIND=dp), ALLOCATABLE, CODIMENSION[:], DIMENSION(:, :), TARGET, SAVE :: field
  COMPLEX*16, PROTECTED, VOLATILE, BIND(C, NAME="z") :: z = (1.0, -2.5e3_dp)
  CHARACTER(LEN=:, KIND=4), POINTER :: text => null()
  LOGICAL :: flags(0:3)[2, 0:*]
  DOUBLE PRECISION :: weights(3) /2*0.5d0, -1d0/
  DOUBLE COMPLEX :: w
  BYTE :: b
  TYPEOF(z) :: other
  TYPE, ABSTRACT, EXTENDS(base), PUBLIC :: shape(k, n)
    INTEGER, KIND :: k = 4
    INTEGER, LEN :: n
    PRIVATE
    CHARACTER :: name*(n)
    CLASS(shape(k, n=:)), POINTER, CONTIGUOUS :: parts(:)
    PROCEDURE(area), POINTER, PASS(self) :: hook => null()
  CONTAINS
    PRIVATE
    PROCEDURE(area), DEFERRED, NOPASS :: size
    PROCEDURE, NON_OVERRIDABLE :: draw => draw_shape, erase
    GENERIC, PUBLIC :: operator(.in.) => draw, erase
    FINAL :: release
  END TYPE shape
  TYPE :: offset
    SEQUENCE
    INTEGER :: value
  END TYPE offset
  ENUM, BIND(C)
    ENUMERATOR :: red = 1
    ENUMERATOR :: green
  END ENUM
  ABSTRACT INTERFACE
    PURE REAL FUNCTION area(self)
      IMPORT :: shape
      IMPORT, ONLY: dp
      CLASS(*), INTENT(IN) :: self
    END FUNCTION area
  END INTERFACE
  INTERFACE operator(<=)
    MODULE PROCEDURE :: smaller, lower
    PROCEDURE :: external_one
    MODULE IMPURE ELEMENTAL SUBROUTINE draw(x)
      IMPORT, ALL
      TYPE(*), OPTIONAL, ASYNCHRONOUS :: x(..)
    END SUBROUTINE draw
  END INTERFACE
  GENERIC :: paint => draw
  PROCEDURE(REAL(KIND=8)), POINTER :: integrand
  PROCEDURE() :: anything
CONTAINS
  NON_RECURSIVE TYPE(offset) FUNCTION functions(n) RESULT(r) BIND(C)
    CLASSOF(n), VALUE :: m
  END FUNCTION functions
END MODULE shapes
SUBMODULE (shapes:middle) leaf
CONTAINS
  MODULE PROCEDURE draw
  END PROCEDURE draw
END SUBMODULE leaf
BLOCK DATA initial
  IMPLICIT CHARACTER(LEN=4) (c-d, s-s), REAL (x-z)
  PARAMETER (n = 3, m = n * 2)
  DIMENSION a(n), b(-1:1, 2)
  COMMON /first/ a, b, // c(2)
  EQUIVALENCE (a(1), x), (c(1)(2:3), s)
  SAVE :: x, /first/
  BIND(C) :: /first/
  DATA a, ((b(i, j), i = -1, 1), j = 1, 2) /n*0.0, 6*Z'ff'/, c(1) /4Habcd/
END BLOCK DATA initial
RECURSIVE SUBROUTINE work(a, *, f)
  IMPORT, NONE
  INTENT(INOUT) :: a
  EXTERNAL :: f
  INTRINSIC :: sin
  ALLOCATABLE :: q(:)[:]
  CODIMENSION r[*]
  POINTER :: p(:)
  POINTER (address, memory(*))
  NAMELIST /settings/ a, r, /more/ q
  square(x) = x ** 2
  REAL :: functionx(3)
  SAVE
  10 FORMAT (1x,3ha)b,"text (",2(f8.2,/))
  a = -b ** (-2) * c + d // e .cross. .unit. f .or. .not. g .and. h <= 1 .eqv. k
  p(1:) => a%b(1:n:2, ::3)[1, stat=s]%c
  CALL f(a, *20, key="it""s"(1:2), %VAL(n), (n > 0 ? a : n < 0 ? b : .nil.))
  CALL a(1)%draw()
  ALLOCATE (CHARACTER(LEN=n) :: q(0:n)[1:*], t, stat=s)
  DEALLOCATE (q, t, errmsg=m)
  NULLIFY (p, a%p)
  IF (a) 10, 20, 30
  IF (a > 0) GO TO (10, 20), n
  ASSIGN 20 TO n
  GO TO n, (20, 30)
  20 GO TO 30
  ENTRY rest(a)
  OPEN (unit=7, file=name, err=30)
  READ (unit=*, fmt=10, end=30) n, (a(i), i = 1, n, 2)
  WRITE (unit=7, nml=settings)
  PRINT *, [INTEGER :: (i, INTEGER(KIND=8) :: i = 1, 3)], ucs_"abc"%len
  INQUIRE (iolength=n) a
  BACKSPACE (unit=7)
  ENDFILE (unit=7)
  REWIND (unit=7)
  FLUSH (unit=7)
  WAIT (unit=7, id=n)
  CLOSE (unit=7)
  DO 30 i = 1, 10
    DO 30 j = 1.5, 10, 2
      30 a = 1
  outer: DO WHILE (a < 1)
    DO
      IF (b) CYCLE outer
      EXIT
    END DO
  END DO outer
  DO CONCURRENT (INTEGER :: i = 1:n:2, j = 1:n, i /= j) LOCAL(x) LOCAL_INIT(y) SHARED(a) DEFAULT(NONE)
  END DO
  DO CONCURRENT (i = 1:n) REDUCE(+: s) REDUCE(max: m)
  END DO
  test: IF (a) THEN
    PAUSE 1
  ELSE IF (b) THEN
    RETURN 1
  ELSE
    ERROR STOP "failed", QUIET=.true.
  END IF test
  SELECT CASE (n)
  CASE (:0, 2, 4:6, 9:)
    STOP
  CASE DEFAULT
  END SELECT
  SELECT TYPE (x => a%b)
  TYPE IS (CHARACTER(LEN=*))
  CLASS IS (shape(4, *))
  CLASS DEFAULT
  END SELECT
  SELECT RANK (a)
  RANK (1)
  RANK (*)
  RANK DEFAULT
  END SELECT
  ASSOCIATE (x => a + 1, y => b)
    datum: BLOCK
      REAL :: local
      CONTINUE
    END BLOCK datum
  END ASSOCIATE
  WHERE (a > 0)
    WHERE (b > 0) a = 1
  ELSEWHERE (a < 0)
    a = 2
  ELSEWHERE
  END WHERE
  FORALL (i = 1:n)
    FORALL (j = 1:n, j > i) a(i, j)%p => b
  END FORALL
  SYNC ALL (stat=s)
  SYNC IMAGES (*)
  SYNC MEMORY ()
  SYNC TEAM (t)
  EVENT POST (e[2])
  EVENT WAIT (e, until_count=2)
  FORM TEAM (1, t, new_index=2)
  LOCK (l, acquired_lock=got)
  UNLOCK (l)
  CHANGE TEAM (t, x[*] => r, stat=s)
    CRITICAL
      FAIL IMAGE
    END CRITICAL
  END TEAM (stat=s)
END SUBROUTINE work
PROGRAM main
END PROGRAM main
