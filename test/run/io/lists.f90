! RUN: %run_program -fcheck=bounds
program lists
  implicit none
  type point
    integer :: id
    character(2) :: tags(2)
  end type
  type, extends(point) :: mass
    real :: kg
  end type
  type(mass) :: masses(2)
  character(40) :: s, form(2)
  integer, allocatable :: none(:, :)
  integer :: a(3, 4), v(5), i, j, n, label
  a = reshape([(i, i = 1, 12)], shape(a))
  write(s, '(*(i3))') ((a(i, j), j = 4, 1, -2), i = 1, 2), i, j
  call expect(s, ' 10  4 11  5  3  0')
  write(s, '(*(i3))') (a(i, i), i = 1, 3), (a(i, 1), i = 2, 1), i
  call expect(s, '  1  5  9  2')
  write(s, '(*(i3))') a(1:2, 2::2), a([3, 1], 1) * 2
  call expect(s, '  4  5 10 11  6  2')
  n = 0
  write(s, '(*(i3))') (a(i, n), i = 1, n), (none(i, 1), i = 1, n), i
  call expect(s, '  1')
  s = '7 8 9'
  v = 0
  read(s, *) v([5, 1, 3])
  if (any(v /= [8, 0, 9, 0, 7])) error stop 1
  read(s, *, end=10) (v(n), n = 1, 5)
  error stop 2
10 if (n /= 4) error stop 3
  s = '1 a b 1.5 2 c d 2.5'
  read(s, *) masses
  write(s, '(2(i1,2a,f3.1),2i2)') masses, masses%id
  call expect(s, '1a b 1.52c d 2.5 1 2')
  form = ['(i2, ', '"x") ']
  write(s, form) 5
  call expect(s, ' 5x')
  assign 20 to label
  write(s, label) 6
20 format(i1, 'y')
  call expect(s, '6y')
  write(s, '(a,i2)') trim(digits_of(12)), len_trim(digits_of(345))
  call expect(s, '12 3')
  inquire(iolength=n) a, 1d0, (v(i), i = 1, 2), 'abc'
  if (n /= 67) error stop 4
  write(s(:2), '(i3)', iostat=n) 1
  if (n == 0) error stop 5
contains
  function digits_of(n)
    integer, intent(in) :: n
    character(8) :: digits_of
    write(digits_of, '(i0)') n
  end function

  subroutine expect(actual, expected)
    character(*), intent(in) :: actual, expected
    if (actual == expected) return
    print "(5a)", "got [", trim(actual), "], expected [", expected, "]"
    error stop
  end subroutine
end program
