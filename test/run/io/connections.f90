! RUN: %run_program
program connections
  implicit none
  character(20) :: a, b, c, d
  character(100) :: message
  integer :: u, n, status, id
  integer, asynchronous :: v(3)
  logical :: exists, is_open
  open(10, file='kept')
  write(10, '(a)') 'precious'
  open(10, file='missing/file', iostat=status)
  if (status == 0) error stop 1
  inquire(file='./kept', number=n, opened=is_open)
  if (n /= 10 .or. .not. is_open) error stop 2
  close(10)
  a = 'sideways'
  open(10, file='kept', status='replace', access=a, iostat=status)
  if (status == 0) error stop 3
  open(10, file='kept', status='new', iostat=status)
  if (status == 0) error stop 4
  open(10, file='kept', action='read', blank='zero', round='up')
  read(10, '(a)') a
  if (a /= 'precious') error stop 5
  write(10, *, iostat=status) 1
  if (status <= 0) error stop 6
  open(10, decimal='comma')
  inquire(10, action=a, blank=b, round=c, decimal=d)
  if (a /= 'READ' .or. b /= 'ZERO' .or. c /= 'UP' .or. d /= 'COMMA') error stop 7
  inquire(10, access=a, form=b, name=c, write=d)
  if (a /= 'SEQUENTIAL' .or. b /= 'FORMATTED' .or. c /= 'kept' .or. d /= 'NO') error stop 8
  close(10, status='delete')
  inquire(file='kept', exist=exists, size=n, access=a)
  if (exists .or. n /= -1 .or. a /= 'UNDEFINED') error stop 9
  open(10, file='kept', status='old', iostat=status, iomsg=message)
  if (status == 0 .or. index(message, 'kept') == 0) error stop 10

  open(10, file='/dev/null')
  write(10, *) 1
  rewind 10
  read(10, *, iostat=status) n
  if (.not. is_iostat_end(status)) error stop 14

  endfile 17
  rewind 17
  write(17) 1
  inquire(17, name=a, form=b)
  if (a /= 'fort.17' .or. b /= 'UNFORMATTED') error stop 11
  close(17, status='delete')

  open(newunit=u, status='scratch', form='unformatted', asynchronous='yes')
  v = [1, 2, 3]
  write(u, asynchronous='yes', id=id) v
  wait(u, id=id)
  flush(u)
  rewind u
  read(u, asynchronous='yes') v(3:1:-1)
  wait(u)
  inquire(u, pending=is_open)
  if (u >= -1 .or. is_open .or. any(v /= [3, 2, 1])) error stop 12
  close(u)
  write(u, *, iostat=status) 1
  if (status <= 0) error stop 13
end program
