! Text files, names, commands and large frames on Windows.
! REQUIRES: windows
! RUN: %rflang -O2 %s -o program && env FLUSS=Ōkara ./program 'λ "x" y' && test -f ångström.txt
program windows
  implicit none
  character(*), parameter :: line_end = achar(13) // achar(10)
  character(80) :: text, message
  integer :: status, unit, fields(13)
  logical :: exists

  call get_command_argument(1, text)
  if (text /= 'λ "x" y') error stop 1
  call get_environment_variable('FLUSS', text)
  if (text /= 'Ōkara') error stop 2

  open (10, file='ångström.txt')
  write (10, '(a)') 'one', ''
  backspace (10)
  backspace (10)
  read (10, '(a)') text
  if (text /= 'one') error stop 3
  inquire (file='.\ÅNGSTRÖM.TXT', number=unit)
  if (unit /= 10) error stop 4
  close (10)
  call holds('ångström.txt', 'one' // line_end // line_end)
  open (10, file='stream', access='stream', form='formatted')
  write (10, '(a)') 'a' // new_line('') // 'b' // line_end // 'c'
  close (10)
  call holds('stream', 'a' // line_end // 'b' // line_end // 'c' // line_end)

  open (10, file='absent', status='old', iostat=status, iomsg=message)
  if (status /= 2 .or. index(message, 'No such file or directory') == 0) error stop 5
  open (10, file='.', iostat=status, iomsg=message)
  if (index(message, 'Is a directory') == 0) error stop 6
  open (10, file=char(233), iostat=status, iomsg=message)
  if (status == 0 .or. index(message, 'not UTF-8') == 0) error stop 7
  open (10, file='/dev/null')
  open (11, file='NUL')
  write (10, *) 'lost'
  write (11, *) 'lost'
  rewind (10)
  read (10, *, iostat=status) text
  if (.not. is_iostat_end(status)) error stop 8

  call execute_command_line('echo "a b"> "with space.txt"& exit 7', exitstat=status)
  if (status /= 7) error stop 9
  call holds('with space.txt', '"a b"' // line_end)
  call chmod('stream', 'a-w')
  call stat('stream', fields)
  if (fields(3) /= int(o'100444') .or. abs(fields(10) - time()) > 3600) error stop 10
  call chmod('stream', '644')
  open (12, file='stream', action='write')
  close (12, status='delete')
  inquire (file='stream', exist=exists)
  if (exists) error stop 11

  if (depth(100, 3000) /= 101) error stop 12
contains
  subroutine holds(name, bytes)
    character(*), intent(in) :: name, bytes
    character(len(bytes)) :: found
    integer :: unit, length
    open (newunit=unit, file=name, access='stream', status='old')
    read (unit) found
    inquire (unit, size=length)
    close (unit)
    if (found /= bytes .or. length /= len(bytes)) error stop name
  end subroutine

  ! Each frame spans many pages, and all together are more than the linker's usual stack.
  recursive integer function depth(n, length) result(total)
    integer, intent(in) :: n, length
    integer, volatile :: fixed(15000), automatic(length)
    fixed(1) = 1
    automatic(1) = 0
    if (n > 0) automatic(1) = depth(n - 1, length)
    total = fixed(1) + automatic(1)
  end function
end program
