! RUN: %run_program
! Blanks inside fields, descriptors with no width, small and large kinds, and values that are refused.
program unusual_fields
  use ieee_arithmetic
  implicit none
  character(60) :: text
  integer :: n, status
  integer(1) :: small
  integer(2) :: short
  logical :: flag
  real :: x
  real(8) :: d
  complex :: z

  text = '1 1 '
  read (text, '(bz, b4)') n
  if (n /= 10) error stop 1
  read (text, '(bn, b4)') n
  if (n /= 3) error stop 2
  read (text, '(bz, f4.1)') x
  if (x /= 101) error stop 3
  text = '1e 1 '
  read (text, '(bz, e5.0)') x
  if (x /= 1e10) error stop 4
  read (text, '(bn, e5.0)') x
  if (x /= 10) error stop 5
  text = 'nan'
  read (text, '(f3.0)') x
  if (.not. ieee_is_nan(x)) error stop 6
  text = '-300'
  read (text, *) short
  write (text, '(i0)') short
  if (text /= '-300') error stop 7

  ! Rounding carries into the exponent.
  text = '1.99999999999999999999999999'
  read (text, *) d
  if (d /= 2) error stop 8
  text = '0x1.fffffffffffffffffffffffffffffffffffffffffp0'
  read (text, '(f60.0)') d
  if (d /= 2) error stop 9

  text = '+'
  read (text, '(i1)', iostat=status) n
  if (status <= 0) error stop 10
  text = '1ff'
  read (text, '(z3)', iostat=status) small
  if (status <= 0) error stop 11
  text = 'maybe'
  read (text, '(l5)', iostat=status) flag
  if (status <= 0) error stop 12
  text = '1e1x'
  read (text, '(e4.0)', iostat=status) x
  if (status <= 0) error stop 13
  text = '(1, 2'
  read (text, *, iostat=status) z
  if (status == 0) error stop 14
  text = '(1, 2)'
  read (text, *, iostat=status) n
  if (status <= 0) error stop 15

  write (text, '(e8.1e1)') 1e20
  if (text /= '********') error stop 16
  write (text, '(l, i, i)') .true., 1_2, 2
  if (text /= 'T      1           2') error stop 17
  write (text, '(f, f)') 1.5, 1.5d0
  if (text /= '      1.5000000       1.5000000000000000') error stop 18
  write (text, *) 1_1, 2_2, 3_16
  if (text /= '    1      2' // repeat(' ', 40) // '3') error stop 19
  write (text, *, delim='quote') 'a"b'
  if (text /= ' "a""b"') error stop 20

  call namelist_sections
  call turning_round
contains
  subroutine namelist_sections
    integer :: list(5)
    character(3) :: names(2)
    complex :: points(2)
    character(80) :: lines(8)
    namelist /group/ list, names, points
    list = 0
    lines = '&group list(5:1:-2) = 1, 2, 3 /'
    read (lines(1), group)
    if (any(list /= [3, 0, 2, 0, 1])) error stop 21
    names = "a'b"
    points = (1, 2)
    write (lines, group, delim='apostrophe')
    if (all(index(lines, "2*'a''b'") == 0)) error stop 22
    names = ''
    points = 0
    read (lines, group)
    if (any(names /= "a'b") .or. any(points /= (1, 2))) error stop 23
  end subroutine

  ! A transfer in the other direction goes on from where a non-advancing one has stopped.
  subroutine turning_round
    open (10, status='scratch')
    write (10, '(a)') 'abcdef'
    rewind (10)
    read (10, '(a2)', advance='no') text
    write (10, '(a)') 'XY'
    rewind (10)
    read (10, '(a)') text
    if (text /= 'abXY') error stop 24
    close (10)
  end subroutine
end program
