! The output of -E keeps its columns, and compiles to the same program.
! RUN: %run_program
! RUN: %rflang -E %s -o marked.f && %rflang marked.f && ./a.out
! RUN: %rflang -E -P %s -o plain.f && %rflang plain.f && ./a.out
! RUN: not grep '^#' plain.f
#define C 3
#define X 100
#define LONG 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1
#define ADD(a, b) ((a) + (b))
#define CLEAR N = 0
/* A C comment may
   start anywhere. */
C     This is still a comment, and the X in column 6 still a mark.
      CHARACTER*80 TEXT
CLEAR
   10 N = N + LONG                                                      CARD0010
     X  + ADD(C,
     X        X)
      IF (N .NE. 120) ERROR STOP 1
      IF (LONG .GT. 0) TEXT = 'X
     +X'
      IF (TEXT(1:1) .NE. 'X' .OR. TEXT(42:42) .NE. 'X') ERROR STOP 2
      WRITE (TEXT, 20)
   20 FORMAT (3H X ,'X')
      IF (TEXT .NE. ' X X') ERROR STOP 3
      END
