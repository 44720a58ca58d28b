! RUN: %rflang -O2 %s -o program
! RUN: printf yz | env COLOUR=green ./program one 'two words' '' | grep -x '<>'
! The command line, the environment and the standard streams, under the standard's names and GNU's.
program command_line
  use iso_fortran_env
  implicit none
  character(600) :: text, name, message
  character(4) :: short
  character :: letter
  integer :: length, name_length, status, code

  call get_command(text, length, status)
  call get_command_argument(0, name, name_length)
  if (index(name, 'program') == 0) error stop 1
  if (text /= trim(name) // ' one two words' .or. length /= name_length + 15 .or. status /= 0) error stop 1
  call get_command(short, length, status)
  if (short /= name(:4) .or. length /= name_length + 15 .or. status /= -1) error stop 2
  call getarg(2, text)
  if (text /= 'two words' .or. iargc() /= 3) error stop 3
  call get_command_argument(4, text, status=status, errmsg=message)
  if (status <= 0 .or. message /= 'there is no such command argument') error stop 4

  call getenv('COLOUR', text)
  if (text /= 'green') error stop 5
  call get_environment_variable('COLOUR ', status=status, trim_name=.false., errmsg=message)
  if (status /= 1 .or. message /= 'there is no such environment variable') error stop 6
  call putenv('COLOUR=red=blue', status)
  call getenv('COLOUR', text)
  if (status /= 0 .or. text /= 'red=blue' .or. putenv('=x') == 0) error stop 7
  if (putenv('COLOUR') /= 0) error stop 8
  call get_environment_variable('COLOUR', status=status)
  if (status /= 1) error stop 9

  call execute_command_line('no_such_command', cmdstat=status, cmdmsg=message)
  if (status /= 3 .or. message /= 'Invalid command line') error stop 10
#ifndef _WIN32
  call execute_command_line('exit 126', cmdstat=status)
  if (status /= 3) error stop 10
  call execute_command_line('kill -9 $$', exitstat=code)
  if (code /= 137) error stop 11
#endif
  code = -1
  call execute_command_line('exit 1', wait=.false., exitstat=code, cmdstat=status)
  if (code /= -1 .or. status /= 0) error stop 12

  call fget(letter, status)
  if (letter /= 'y' .or. status /= 0) error stop 13
  if (fget(letter) /= 0) error stop 14
  if (letter /= 'z') error stop 15
  if (fget(letter) /= iostat_end) error stop 16
  call fput('<')
  if (fput('>') /= 0) error stop 17

  if (index(compiler_version(), 'flang') == 0 .or. index(compiler_options(), '-O2') == 0) error stop 18
end program
