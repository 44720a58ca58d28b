! RUN: %check_diagnostics %s
!WARNING: Statement should not begin with a continuation line
     +X = 1
!ERROR: only a label can stand in columns 1 to 5
  X = 1
      X = 1
!ERROR: a continuation line cannot have a label
   10+ + 2
!ERROR: this character literal has no closing quote
!NOTE: this text is beyond the last column, and is ignored
      PRINT *, 'This literal goes on and on, and its quote is past the last column'
!ERROR: the statement ends before this Hollerith string has all its characters
      CALL S(99HSHORT)
!ERROR: cannot find the included file 'absent.inc'
      INCLUDE 'absent.inc'
      END
