C RUN: %run_program -w
C Sequence association, hidden lengths, procedures as arguments and complex results.
      PROGRAM ARGS
      INTRINSIC SQRT, IABS
      EXTERNAL NAME, TWICE
      CHARACTER*6 NAME
      CHARACTER*3 WORDS(2)
      COMPLEX TURN
      DOUBLE COMPLEX ZTURN
      INTEGER A(3, 4)
      DATA A /1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12/
      DATA WORDS /'abc', 'def'/
      IF (ITRACE(A(2, 2), 3, 2) .NE. 14) ERROR STOP 1
      IF (APPLY(SQRT, 9.0) .NE. 3.0) ERROR STOP 2
      IF (APPLY(TWICE, 9.0) .NE. 18.0) ERROR STOP 3
      CALL PAIRS(WORDS)
      IF (WORDS(1) .NE. 'abX' .OR. WORDS(2) .NE. 'Yef') ERROR STOP 4
      CALL EXPECT(NAME, 'rflang')
      IF (TURN((1.0, 2.0)) .NE. (-2.0, 1.0)) ERROR STOP 5
      IF (ZTURN((1D0, 2D0)) .NE. (-2D0, 1D0)) ERROR STOP 6
      END

      FUNCTION ITRACE(B, LD, N)
      INTEGER B(LD, *)
      ITRACE = 0
      DO 10 I = 1, N
   10 ITRACE = ITRACE + B(I, I)
      END

      FUNCTION APPLY(F, X)
      APPLY = F(X)
      END

      FUNCTION TWICE(X)
      TWICE = 2 * X
      END

      SUBROUTINE PAIRS(P)
      CHARACTER*2 P(3)
      P(2) = 'XYZ'
      END

      CHARACTER*(*) FUNCTION NAME()
      NAME = 'rflang compiles'
      END

      SUBROUTINE EXPECT(F, TEXT)
      CHARACTER*(*) F, TEXT
      IF (LEN(TEXT) .NE. 6 .OR. F() .NE. TEXT) ERROR STOP 7
      END

      COMPLEX FUNCTION TURN(Z)
      COMPLEX Z
      TURN = Z * (0, 1)
      END

      DOUBLE COMPLEX FUNCTION ZTURN(Z)
      DOUBLE COMPLEX Z
      ZTURN = Z * (0, 1)
      END
