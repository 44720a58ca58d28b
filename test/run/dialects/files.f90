! DEC's specifiers of OPEN, and the Q edit descriptor.
! RUN: %run_program
implicit none
character(12) :: word
integer :: left, status, bytes
logical :: exists

open (10, file='text', status='replace')
write (10, '(a)') 'abcdefg'
close (10)
open (10, file='text', readonly, shared)
read (10, '(a2, q)') word, left
if (left /= 5) error stop 1
write (10, *, iostat=status) 1
if (status == 0) error stop 2
inquire (10, share=word)
if (word /= 'DENYNONE') error stop 3
open (11, file='text', share='denyrw', iostat=status)
if (status == 0) error stop 4
close (10, status='delete')
inquire (file='text', exist=exists)
if (.not. exists) error stop 5

open (10, file='text', status='replace', carriagecontrol='fortran')
write (10, '(a)') '1a', ' b'
close (10)
if (contents() /= achar(12)//'a'//achar(13)//achar(10)//'b'//achar(13)) error stop 6
open (10, file='text', status='replace', carriagecontrol='none')
write (10, '(a)') 'a', 'b'
close (10)
if (contents() /= 'ab') error stop 7
open (10, file='text', status='replace', form='binary')
write (10) 'ab'
write (10) 'c'
close (10)
if (contents() /= 'abc') error stop 8
contains
function contents()
  character(:), allocatable :: contents
  open (10, file='text', access='stream')
  inquire (10, size=bytes)
  allocate (character(bytes) :: contents)
  read (10) contents
  close (10)
end function
end
