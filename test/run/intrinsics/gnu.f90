! RUN: %run_program
! The GNU procedures for files, units and time.
program gnu
  implicit none
  integer :: status, values(13), fields(9), first
  character(24) :: date
  character(300) :: path
  character :: letter

  open (10, file='bytes', status='replace', access='stream')
  call fputc(10, 'a')
  call fputc(10, 'b', status)
  if (status /= 0 .or. ftell(10) /= 2 .or. fnum(10) < 0 .or. isatty(10)) error stop 1
  call flush(10)
  call fseek(10, -1, 2, status)
  call fgetc(10, letter)
  if (status /= 0 .or. letter /= 'b') error stop 2
  call fgetc(10, letter, status)
  if (status /= -1) error stop 2
  if (fstat(10, values) /= 0) error stop 3
  if (values(8) /= 2) error stop 4
  close (10)

  call rename('bytes', 'renamed', status)
  if (status /= 0 .or. access('bytes', ' ') == 0 .or. access('renamed', 'rw') /= 0) error stop 5
  call stat('renamed', values, status)
  if (status /= 0 .or. values(8) /= 2) error stop 6
  if (unlink('renamed') /= 0) error stop 7
  if (unlink('renamed') == 0) error stop 8
  call getcwd(path, status)
  if (status /= 0 .or. chdir(path) /= 0 .or. system('exit 0') /= 0) error stop 9

  call gmtime(86400*365 + 61, fields)
  if (any(fields(:6) /= [1, 1, 0, 1, 0, 71])) error stop 10
  call fdate(date)
  if (date(14:14) /= ':' .or. len_trim(ctime(time8())) /= 24) error stop 11
  call srand(7)
  first = irand()
  if (irand() == first) error stop 12
  if (irand(7) /= first .or. rand() >= 1) error stop 13
end program
