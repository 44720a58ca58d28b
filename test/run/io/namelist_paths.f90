! The slash in a path without quotes must not end the group unnoticed.
! RUN: %run_program

program namelist_paths
  implicit none
  character(8) :: folders(3)
  character(100) :: line, message
  integer :: steps, status
  namelist /run/ folders, steps
  line = '&run folders=./out steps=3 /'
  read (line, run, iostat=status, iomsg=message)
  if (status <= 0 .or. index(message, 'needs quotes') == 0) error stop 1

  folders = 'kept'
  line = '&run folders= , 2*"./out" steps=3 /'
  read (line, run)
  if (any(folders /= [character(5) :: 'kept', './out', './out']) .or. steps /= 3) error stop 2
end program
