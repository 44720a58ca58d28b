C RUN: %run_program
C ENTRY: shared results, saved state, other dummy arguments, and alternate returns.
      PROGRAM ENTRYS
      INTEGER WHOLE, FIRST, OTHER
      CHARACTER*5 UPPER, LOWER
      REAL V(3)
      IF (HALF(3.0) .NE. 1.5) ERROR STOP 1
      IF (WHOLE(7) .NE. 14) ERROR STOP 2
      IF (UPPER() .NE. 'ABC' .OR. LOWER('x') .NE. 'abx') ERROR STOP 3
      IF (FIRST() .NE. 9 .OR. OTHER() .NE. 9) ERROR STOP 4
      CALL KEEP(4.0)
      CALL SPILL(V, 3)
      IF (V(1) .NE. 4.0 .OR. V(3) .NE. 12.0) ERROR STOP 5
      CALL PICK(2, *10, *20)
      ERROR STOP 6
   10 ERROR STOP 7
   20 CALL PICK(3, *10, *10)
      CALL NEVER(*30)
      ERROR STOP 8
   30 END

      FUNCTION HALF(X)
      INTEGER WHOLE
      HALF = X / 2
      RETURN
      ENTRY WHOLE(N)
      WHOLE = 2 * N
      END

      CHARACTER*(*) FUNCTION UPPER()
      CHARACTER*(*) LOWER, C
      UPPER = 'ABC'
      RETURN
      ENTRY LOWER(C)
      UPPER = 'ab' // C
      END

      INTEGER FUNCTION FIRST()
      INTEGER OTHER
      ENTRY OTHER()
      INTEGER K
      K = 9
      FIRST = K
      END

      SUBROUTINE KEEP(X)
      DIMENSION A(N)
      SAVE KEPT
      REAL KEPT
      KEPT = X
      RETURN
      ENTRY SPILL(A, N)
      DO 10 I = 1, N
   10 A(I) = I * KEPT
      END

      SUBROUTINE PICK(N, *, *)
      RETURN N
      ENTRY NEVER(*)
      RETURN 1
      END
