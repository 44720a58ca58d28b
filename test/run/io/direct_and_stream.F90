! RUN: %run_program
program direct_and_stream
  implicit none
#include "Inputs/line_end.h"
  character(12) :: s
  character(4) :: t
  integer :: u, i, j, n, status, words(3)
  complex :: z
  open(newunit=u, status='scratch', access='direct', recl=8)
  do i = 5000, 1, -1
    write(u, rec=i) i, -i
  end do
  read(u, rec=1234) i, j
  inquire(u, nextrec=n)
  if (i /= 1234 .or. j /= -1234 .or. n /= 1235) error stop 1
  read(u, rec=5001, iostat=status) i
  if (status == 0) error stop 2
  write(u, rec=1, iostat=status) words
  if (status <= 0) error stop 3
  close(u)

  open(newunit=u, file='direct', access='direct', form='formatted', recl=4)
  write(u, '(i2)', rec=1) 1, 2, 3
  write(u, '(a)', rec=2) 'two'
  read(u, '(a/i2)', rec=2) t, i
  if (t /= 'two' .or. i /= 3) error stop 4
  close(u)
  open(newunit=u, file='direct', access='stream')
  read(u) s
  if (s /= ' 1  two  3') error stop 5
  write(u, pos=2) 'X'
  inquire(u, pos=n, size=i)
  read(u, pos=1) t
  if (n /= 3 .or. i /= 12 .or. t /= ' X') error stop 6
  read(u, pos=11, iostat=status) t
  if (.not. is_iostat_end(status)) error stop 7
  close(u, status='delete')

  open(newunit=u, status='scratch', access='stream', form='formatted')
  write(u, '(a)') 'one'
  inquire(u, pos=n)
  write(u, '(a)') 'two' // new_line('a') // 'three'
  read(u, '(a2)', pos=n, advance='no') s
  inquire(u, pos=i)
  read(u, '(/a)') s
  if (n /= 4 + len(line_end) .or. i /= n + 2 .or. s /= 'three') error stop 8
  close(u)

  open(newunit=u, file='swapped', form='unformatted', convert='big_endian')
  write(u) 1
  write(u) (1.0, 2.0), 'abcd'
  backspace u
  read(u) z, t
  if (z /= (1.0, 2.0) .or. t /= 'abcd') error stop 9
  close(u)
  open(newunit=u, file='swapped', access='stream')
  read(u) words
  if (any(words /= [4, 1, 4] * 2**24)) error stop 10
  close(u, status='delete')
end program
