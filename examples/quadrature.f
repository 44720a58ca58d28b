C     FORTRAN 77 in fixed form: Simpson's rule for a function that is
C     passed as an argument. The integral is pi.
      PROGRAM QUAD
      DOUBLE PRECISION SIMPS, F
      EXTERNAL F
      INTEGER N
      N = 2
   10 WRITE (*, 100) N, SIMPS(F, 0D0, 1D0, N)
      N = 2*N
      IF (N .LE. 64) GO TO 10
  100 FORMAT (I3, ' intervals:', F16.12)
      END

      DOUBLE PRECISION FUNCTION SIMPS(F, A, B, N)
      DOUBLE PRECISION F, A, B, H, S
      INTEGER N, I
      H = (B - A)/N
      S = F(A) + F(B)
      DO 10 I = 1, N - 1
         S = S + (2 + 2*MOD(I, 2))*F(A + I*H)
   10 CONTINUE
      SIMPS = S*H/3
      END

      DOUBLE PRECISION FUNCTION F(X)
      DOUBLE PRECISION X
      F = 4/(1 + X**2)
      END
