C     What -fdec allows, in fixed form.
C     RUN: %run_program -fdec -fno-automatic | FileCheck %s
      program statements
      parameter scale = 2
      integer store(3), values(3)
      character*20 line
      if (scale / 4 .ne. 0.5) error stop 1
      if ((12 .and. 10) .ne. 8 .or. (12 .or. 3) .ne. 15) error stop 2
      if ((.not. 0) .ne. -1 .or. (6 .xor. 3) .ne. 5) error stop 3
      if ((6 .eqv. 3) .ne. -6) error stop 4
      word = 'abcd'
      if (transfer(word, 'xxxx') .ne. 'abcd') error stop 5

      encode (12, 10, store) 1, 22, 333
   10 format (3i4)
      decode (12, 10, store) values
C     CHECK: {{^ +}}1{{ +}}22{{ +}}333
      type *, values

      n = 2
      m = 5
      write (line, 20) 1, 2, 'x'
   20 format (<n>i<m - 2>, a)
      if (line .ne. '  1  2x') error stop 6
      write (line, '(3i<i>)') (i, i = 1, 3)
      if (line .ne. '1 2  3') error stop 7
      n = 0
      write (line, 20) 'y'
      if (line .ne. 'y') error stop 8
      n = -2
      write (line, '(<n>pf6.3)') 1.5
      if (line .ne. ' 0.015') error stop 12
      call fill(store)
      if (transfer(store, 'xxxxxxxx') .ne. '12345678') error stop 13

      call count(1, n)
      if (n .ne. 3) error stop 9
      call padded(2Hab)
      end

      subroutine count(depth, total)
      integer depth, total, calls
      static calls
      automatic mine
      data calls /0/
      calls = calls + 1
      mine = depth
      if (depth .lt. 3) call again(depth + 1, total)
      if (mine .ne. depth) error stop 10
      total = calls
      end

      subroutine fill(words)
      integer words(*)
      encode (8, '(i8)', words) 12345678
      end

      subroutine again(depth, total)
      integer depth, total
      call count(depth, total)
      end

      subroutine padded(word)
      double precision word
      if (transfer(word, '12345678') .ne. 'ab') error stop 11
      end
