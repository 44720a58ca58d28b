C RUN: %run_program -w
C Every GO TO, loops that share an end or are left and entered again, and statement functions.
      PROGRAM BRANCH
      CHARACTER*4 TAG
      CHARACTER*2 C
      SQUARE(X) = X * X
      DIST(X, Y) = SQRT(SQUARE(X) + SQUARE(Y))
      TAG(C) = '<' // C // '>!'
      N = 0
      DO 50 K = 0, 4
        GO TO (10, 20, 30), K
        N = N + 1000
        GO TO 50
   10   N = N + 1
   20   N = N + 10
   30   N = N + 100
   50 CONTINUE
      IF (N .NE. 2321 .OR. K .NE. 5) ERROR STOP 1
      N = 0
      DO 90 K = -1, 1
        IF (K * 1.5) 60, 70, 80
   60   N = N + 1
   70   N = N + 10
   80   N = N + 100
   90 CONTINUE
      IF (N .NE. 321) ERROR STOP 2
      ASSIGN 110 TO JUMP
  100 GO TO JUMP, (110, 120)
  110 ASSIGN 120 TO JUMP
      N = 0
      GO TO 100
  120 DO 130 I = 1, 3
      DO 130 J = I, 3
  130 N = N + 1
      IF (N .NE. 6) ERROR STOP 3
      N = 0
      DO 150 I = 9, 1, -4
        GO TO 160
  140   N = N + 1
  150 CONTINUE
      GO TO 170
  160 N = N + I
      GO TO 140
  170 IF (N .NE. 18) ERROR STOP 4
      N = 0
      DO 174 I = 1, 3
        ASSIGN 174 TO JUMP
        GO TO 176
  174 CONTINUE
      GO TO 178
  176 N = N + I
      GO TO JUMP
  178 IF (N .NE. 6) ERROR STOP 10
      TOTAL = 0
      DO 180 X = 0.5, 2.1, 0.5
  180 TOTAL = TOTAL + X
      IF (TOTAL .NE. 5.0) ERROR STOP 5
      DO 190 I = 3, 2
  190 ERROR STOP 6
      IF (I .NE. 3) ERROR STOP 7
      IF (DIST(3.0, TOTAL - 1) .NE. 5.0) ERROR STOP 8
      IF (TAG('abc') .NE. '<ab>') ERROR STOP 9
      END
