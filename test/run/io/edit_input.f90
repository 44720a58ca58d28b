! RUN: %run_program
program edit_input
  implicit none
  character(60) :: s, lines(3)
  character(4) :: a, b
  integer :: i, j, k, status, v(5)
  integer(1) :: small
  integer(16) :: big
  real :: x, y, z
  real(16) :: q
  complex :: c
  logical :: l, m
  s = ' 1 2 1 2    -3'
  read(s, '(i4,bz,i5,bn,i5)') i, j, k
  if (i /= 12 .or. j /= 1020 .or. k /= -3) error stop 1
  s = '12345  1.5e2 15-1'
  read(s, '(f5.2,e7.1,f5.0)') x, y, z
  if (x /= 123.45 .or. y /= 150 .or. z /= 1.5) error stop 2
  s = '  1.5 1.5d0'
  read(s, '(2p,f5.0,f6.0,f5.0)') x, y, z
  if (x /= 0.015 .or. y /= 1.5 .or. z /= 0) error stop 3
  s = '0.1 0.1 0.1'
  read(s, '(ru,f4.0,rd,f4.0,rn,f3.0)') x, y, q
  if (x /= nearest(y, 1.0) .or. q /= 0.1_16) error stop 4
  s = ' -Inf nan(x)'
  read(s, '(f5.0,f7.0)') x, y
  if (x >= -huge(x) .or. y == y) error stop 5
  s = '101 17 fF .TRUE. f'
  read(s, '(b3,o3,z3,l7,l2)') i, j, k, l, m
  if (i /= 5 .or. j /= 15 .or. k /= 255 .or. .not. l .or. m) error stop 6
  s = 'abcdefgh'
  read(s, '(a2,a6)') a, b
  if (a /= 'ab' .or. b /= 'efgh') error stop 7
  s = '1,22,1.5,2.5'
  read(s, '(2i10,2f10.0)') i, j, c
  if (i /= 1 .or. j /= 22 .or. c /= (1.5, 2.5)) error stop 8
  s = '123456'
  read(s, '(t5,i2,tl6,i1,2x,i1)') i, j, k
  if (i /= 56 .or. j /= 1 .or. k /= 4) error stop 9
  lines = ['9 1 2', '3 4  ', '5    ']
  read(lines, '(2x,(2i2))') v
  if (any(v /= [1, 2, 3, 4, 5])) error stop 10
  s = '-128 128'
  read(s, '(i4)') small
  if (small + 1 /= -127) error stop 11
  read(s, '(4x,i4)', iostat=status) small
  if (status <= 0) error stop 12
  s = '170141183460469231731687303715884105727'
  read(s, '(i40)') big
  if (big /= huge(big)) error stop 13
  s = '12'
  read(s(:2), '(bz,i4)') i
  if (i /= 1200) error stop 17
  s = '12+'
  read(s, '(f6.0)', iostat=status) x
  if (status <= 0) error stop 18
  s = '1x'
  read(s, '(i2)', iostat=status) i
  if (status <= 0) error stop 14
  read(s, '(f2.0)', iostat=status) x
  if (status <= 0) error stop 15
  read(s, '(i1)', iostat=status) i, j
  if (.not. is_iostat_end(status)) error stop 16
  s = '1' // new_line('') // '2'
  read(s, '(i3)', iostat=status) i
  if (status <= 0) error stop 31
  read(s, '(f3.0)', iostat=status) x
  if (status <= 0) error stop 32
  read(s, *) i, j
  if (i /= 1 .or. j /= 2) error stop 33
end program
