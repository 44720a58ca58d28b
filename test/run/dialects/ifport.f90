! The routines of `ifport` that GNU Fortran has no intrinsic for.
! RUN: %run_program
use ifport
implicit none
integer(2), external :: falling, alphabetical
real(8) :: values(5) = [2, 5, 1, 4, 3], elapsed
character(3) :: words(3) = ['sun', 'ant', 'sea']
character(8) :: text
logical :: exists

call qsort(values, 5, 8, falling)
if (any(values /= [5, 4, 3, 2, 1])) error stop 1
values = [2, 5, 1, 4, 3]
call qsort(values(1:5:2), 3_8, 8_8, falling)
if (any(values /= [3, 5, 2, 4, 1])) error stop 2
call qsort(words, 3, 3, alphabetical)
if (any(words /= ['ant', 'sea', 'sun'])) error stop 3

if (.not. setenvqq('RIVER=Nile ')) error stop 4
if (getenvqq('RIVER  ', text) /= 4) error stop 5
if (text /= 'Nile') error stop 6
if (getenvqq('NO_SUCH_RIVER', text) /= 0) error stop 7

if (.not. makedirqq('folder ')) error stop 8
if (makedirqq('folder')) error stop 9
if (.not. changedirqq('folder')) error stop 10
if (.not. systemqq('echo 1 > one && echo 2 > two')) error stop 11
if (renamefileqq('one', 'two')) error stop 12
if (.not. renamefileqq('one', 'three')) error stop 13
if (.not. changedirqq('..')) error stop 14
inquire (file='folder/three', exist=exists)
if (.not. exists) error stop 15
if (deldirqq('folder')) error stop 16
if (unlink('folder/two') /= 0) error stop 17
if (unlink('folder/three') /= 0) error stop 17
if (.not. deldirqq('folder')) error stop 18

if (timef() /= 0) error stop 19
call sleepqq(20)
elapsed = timef()
if (elapsed < 0.02d0) error stop 20
end

integer(2) function falling(a, b)
  real(8) :: a, b
  falling = merge(-1, merge(1, 0, a < b), a > b)
end function

integer(2) function alphabetical(a, b)
  character(*) :: a, b
  alphabetical = merge(-1, merge(1, 0, a > b), a < b)
end function
