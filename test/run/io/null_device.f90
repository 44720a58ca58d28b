! Processes that are to stay silent open /dev/null in place of their files, with any access.
! RUN: %run_program

program null_device
  implicit none
  integer :: status, n
  open (10, file='/dev/null', access='direct', recl=8)
  write (10, rec=100000) 1
  write (10, rec=2) 2
  read (10, rec=7, iostat=status) n
  if (status <= 0) error stop 1

  open (11, file='/dev/null', access='stream')
  write (11, pos=50) 1
  inquire (11, pos=n)
  if (n /= 54) error stop 2

  open (12, file='/dev/null')
  write (12, *) 1
  rewind 12
  backspace 12
  read (12, *, iostat=status) n
  if (.not. is_iostat_end(status)) error stop 3
end program
