! AT trims a string. LZP, LZS and LZ, and LEADING_ZERO=, choose whether a zero precedes the decimal point.
! RUN: %run_program
implicit none
character(40) :: line
character(20) :: mode
character(8) :: word = 'ab'
write (line, '(at, "|", at, "|", a)') word, '  ', word
if (line /= 'ab||ab') error stop 1
write (line, '(lzp, f5.2, lzs, f5.2, e10.2, lzp, f0.1)') 0.5, 0.5, 0.5, 0.5
if (line /= ' 0.50  .50   .50E+000.5') error stop 2
write (line, '(f5.2, lz, f5.2)', leading_zero='suppress') -0.5, 0.5
if (line /= ' -.50 0.50') error stop 3
open (10, status='scratch', leading_zero='suppress')
inquire (10, leading_zero=mode)
if (mode /= 'SUPPRESS') error stop 4
write (10, '(f5.2)') 0.25
write (10, '(f5.2)', leading_zero='print') 0.25
rewind (10)
read (10, '(a)') line, mode
if (line /= '  .25' .or. mode /= ' 0.25') error stop 5
inquire (6, leading_zero=mode)
if (mode /= 'PROCESSOR_DEFINED') error stop 6
end
