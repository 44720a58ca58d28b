! RUN: %run_program
      PROGRAM STORAGE
      INTEGER PAIR(2), TAIL(3), WORD, GRID(2, 2), FLAT(4)
      REAL PARTS(2)
      COMPLEX Z
      CHARACTER LINE*6, PIECE(2)*2
      DOUBLE PRECISION WIDE
      COMMON /SHARED/ PAIR, WIDE /TEXT/ LINE
      COMMON WORD
      EQUIVALENCE (Z, PARTS), (GRID, FLAT), (LINE(3:), PIECE)
      EQUIVALENCE (WORD, TAIL(1))
      DATA GRID(1, 2), FLAT(4) /3, 4/
      IF (PAIR(2) .NE. 20 .OR. WIDE .NE. 0.5D0) ERROR STOP 1
      IF (PIECE(2) .NE. 'EF') ERROR STOP 2
      IF (FLAT(3) .NE. 3 .OR. GRID(2, 2) .NE. 4) ERROR STOP 3
      Z = (1.0, 2.0)
      PARTS(1) = PARTS(2) + 1
      IF (Z .NE. (3.0, 2.0)) ERROR STOP 4
      CALL FILL
      IF (WORD .NE. 7 .OR. TAIL(3) .NE. 9) ERROR STOP 5
      IF (PAIR(1) .NE. 11) ERROR STOP 6
      IF (KOUNT() .NE. 1) ERROR STOP 7
      IF (KOUNT() .NE. 2) ERROR STOP 8
      END

      SUBROUTINE FILL
      COMMON I, J, K
      COMMON /SHARED/ M(4)
      I = 7
      K = 9
      M(1) = M(1) + 1
      END

C     One initialized member saves a whole equivalence set.
      FUNCTION KOUNT()
      EQUIVALENCE (I, J)
      DATA I /0/
      J = J + 1
      KOUNT = I
      END

      BLOCK DATA
      DOUBLE PRECISION D
      CHARACTER*3 A, B
      COMMON /SHARED/ I, J, D /TEXT/ A, B
      DATA I, J, D, A, B /10, 20, 0.5D0, 'ABC', 'DEF'/
      END
