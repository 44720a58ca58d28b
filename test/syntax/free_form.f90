! RUN: %run_program
program free
  implicit none
  integer :: if, then, end, do(2), i
  character(:), allocatable :: text
  if = 1; then = 2;; end = 3
  if (if == 1) then = end
  if (then /= 3) error stop 1
  en&
    ! A token may be split.

    &d = 1&
  &0 + & ! a comment
  5
  if (end /= 15) error stop 2
  text = 'a ! &  &
    & b''&
    &;'
  if (text /= "a ! &   b';") error stop 3
  text = 'it'&
    's'
  if (text /= "it's") error stop 11
  do = (/1, 4/2/)
  outer:dowhile(do(1)<3);do(1)=do(1)+1;enddo outer
  if (any(do /= [3, 2])) error stop 4
  if(.true.)goto10
  error stop 5
10 if (2**3**2 /= 512 .or. -2**2 /= -4 .or. 8/4/2 /= 1) error stop 6
  if (2.0**-1*4 /= 2 .or. 7 - -2*3 /= 13) error stop 7
  if (.not. 1.eq.1.e0 .or. .false. .and. .true. .neqv. .false.) error stop 8
  include 'Inputs/sum.inc' ! a comment
  if (end /= 6) error stop 9
  write (text, '(2l1)') (end + 1) == 7, [1] == [2]
  if (text /= 'TF') error stop 12
  write (text, '(2l1)') [1, 2] == [2, 2]
  if (text /= 'FT') error stop 13
!$ error stop 10
endprogram
