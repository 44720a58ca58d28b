! RUN: %run_program
C     Blanks mean nothing, and no word is reserved.
*     Columns 73 and beyond are ignored.
      PRO GRAM FIXED                                                    FIX00010
      REAL*8 H, D1, FUNCTIONF(2)
      INTEGER IF(2), END, HOLL(2), D O 1 0 I
      CHARACTER*80, TEXT
      DATA HOLL /4HA!'B, 4H;  "/
      DO 10 I = 1.5
      IF (DO10I .NE. 1) ERROR STOP 1
      N = 0
      DO 10 E1 = 1, 3
      DO 10 J = 1, 2
 1 0  N = N + 1
      IF (N.NE.6) ERROR STOP 2
      IF(1) = 1 000
      END = 2; IF (1.EQ.IF(1)/1000) IF(2) = END ! a comment
      IF (IF(2) .NE. 2) ERROR STOP 3
D     ERROR STOP 4
     0N = 1
     !  + 2

C     Comments may stand between continuation lines.
   ! So may this one.
     #  + 3
      IF (N .NE. 6) ERROR STOP 5
C     A continued literal has blanks up to column 72.
      TEXT = 'A
     +B'
      IF (INDEX(TEXT, 'B') .NE. 59) ERROR STOP 6
      WRITE (TEXT, 20) HOLL
   20 FORMAT (1X3H)'!2HAB, 2A 4)
      IF (TEXT .NE. ' )''!ABA!''B;  "') ERROR STOP 7
30	N = 2
	1 * 4
	IF (N .NE. 8) ERROR STOP 8
      IFLAG: IF (N .LT. 0) THEN
        ERROR STOP 9
      ELSE IFLAG
        N = 0
      END IF IFLAG
      IF (N .NE. 0) ERROR STOP 10
      E N D
