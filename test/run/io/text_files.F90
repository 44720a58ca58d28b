! RUN: %run_program
! Files as editors save them, and UTF-8.
program text_files
  implicit none
#include "Inputs/line_end.h"
  character, parameter :: cr = achar(13), lf = achar(10), tab = achar(9)
  character(8) :: s
  character(4, 4) :: wide, line
  character(*), parameter :: fields(3) = ['(i8)  ', '(z8)  ', '(f8.0)']
  character(100) :: message
  integer :: i, j, k, status
  real :: x
  call make(char(239) // char(187) // char(191) // '1' // tab // '2' // cr // lf // 'ab' // cr // lf // '3')
  open(10, file='data')
  read(10, *) i, j
  read(10, '(a)') s
  read(10, '(i4)') k
  if (i /= 1 .or. j /= 2 .or. s /= 'ab' .or. k /= 3) error stop 1
  backspace 10
  read(10, '(a)', advance='no', iostat=status) s
  if (s /= '3' .or. .not. is_iostat_eor(status)) error stop 2
  read(10, *, iostat=status) i
  if (.not. is_iostat_end(status)) error stop 3
  close(10)

  call make('1' // cr // '2' // cr)
  open(10, file='data')
  read(10, '(i2)') i, j
  if (i /= 1 .or. j /= 2) error stop 6
  close(10)

  ! A new record does not join a last line that has no end.
  call make('12')
  open(10, file='data', position='append', action='write')
  write(10, '(i2)') 34
  close(10)
  call holds('12' // line_end // '34' // line_end)
  call make('12')
  open(10, file='data')
  read(10, *) i
  write(10, '(i2)') 34, 56
  close(10)
  call holds('12' // line_end // '34' // line_end // '56' // line_end)
  call make('12')
  open(10, file='data', position='append')
  close(10)
  call holds('12')

  ! Values with tabs between them do not run together in a field.
  s = tab // '12' // tab
  read(s, '(i8, t1, f8.0)') i, x
  if (i /= 12 .or. x /= 12) error stop 8
  s = '1' // tab // '2'
  do k = 1, size(fields)
    message = ''
    if (k < 3) read(s, fields(k), iostat=status, iomsg=message) i
    if (k == 3) read(s, fields(k), iostat=status, iomsg=message) x
    if (status <= 0 .or. index(message, 'a tab') == 0) error stop 9
  end do

  s = '1' // achar(0) // '2' // achar(0)
  read(s, *, iostat=status, iomsg=message) i
  if (status <= 0 .or. index(message, 'UTF-16') == 0) error stop 10

  wide = char(233, 4) // char(int(z'20AC'), 4) // char(int(z'1F600'), 4) // 4_'z'
  open(10, file='data', encoding='utf-8', status='replace')
  write(10, '(a,i2)') wide, 7
  inquire(10, size=k)
  rewind 10
  read(10, '(1x,a2,1x,i2)') line, i
  if (k /= 12 + len(line_end) .or. line /= wide(2:3) .or. i /= 7) error stop 4
  close(10, status='delete')
  write(line, '(a2,i2)') wide, 42
  read(line, '(2x,i2)') i
  if (line /= wide(:2) // 4_'42' .or. i /= 42) error stop 5
contains
  subroutine holds(bytes)
    character(*), intent(in) :: bytes
    character(len(bytes)) :: found
    integer :: length
    open(10, file='data', access='stream')
    read(10) found
    inquire(10, size=length)
    close(10)
    if (found /= bytes .or. length /= len(bytes)) error stop 7
  end subroutine

  subroutine make(bytes)
    character(*), intent(in) :: bytes
    open(10, file='data', access='stream', status='replace')
    write(10) bytes
    close(10)
  end subroutine
end program
