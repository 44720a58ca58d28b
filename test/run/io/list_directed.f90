! RUN: %run_program
program list_directed
  implicit none
  character(90) :: s, lines(3)
  character(6) :: a, b
  integer :: v(6), i, status
  real :: x
  complex :: c
  logical :: l
  write(s, *) 1, 2_8, .true., 'ab', 'cd', 1.5, 1e-3
  call expect(s, '           1                    2 T abcd   1.50000000       1.00000005E-03')
  write(s, *) 1d0, (1.0, -2.0)
  call expect(s, '   1.0000000000000000                 (1.00000000,-2.00000000)')
  write(s, *, delim='apostrophe') "it's", 'b'
  call expect(s, " 'it''s' 'b'")
  v = -1
  s = ',2*7,, 2* 9'
  read(s, *) v
  if (any(v /= [-1, 7, 7, -1, -1, -1])) error stop 1
  s = '1 2/ 3'
  read(s, *) v
  if (any(v(:3) /= [1, 2, 7])) error stop 2
  lines = [character(90) :: '"a""', 'b" word (1.5,', ' 2) , .t. 1+2']
  read(lines(1)(:4), *, iostat=status) a
  if (.not. is_iostat_end(status)) error stop 3
  lines(1) = ''
  lines(1)(87:) = '"a""'
  read(lines, *) a, b, c, l, x
  if (a /= 'a"b' .or. b /= 'word' .or. c /= (1.5, 2.0) .or. .not. l .or. x /= 100) error stop 4
  s = '1,5;(2,5;3)'
  read(s, *, decimal='comma') x, c
  if (x /= 1.5 .or. c /= (2.5, 3.0)) error stop 5
  s = '3 4 5 6'
  read(s, *) i, v(:i)
  if (any(v(:3) /= [4, 5, 6])) error stop 6
  do i = 1, 4
    lines = ['1.5', 'abc', '0*1']
    s = '"1"'
    if (i <= 3) s = lines(i)
    read(s, *, iostat=status) v(1)
    if (status <= 0) error stop 7
  end do
  s = ' '
  read(s, *, iostat=status) i
  if (.not. is_iostat_end(status)) error stop 8
contains
  subroutine expect(actual, expected)
    character(*), intent(in) :: actual, expected
    if (actual == expected) return
    print "(5a)", "got [", trim(actual), "], expected [", expected, "]"
    error stop
  end subroutine
end program
