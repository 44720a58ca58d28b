! RUN: %run_program
program edit_2023
  implicit none
  character(80) :: s
  real :: x
  double precision :: y
  write(s, '(ex0.0,1x,ex14.4e3,1x,ex0.1,1x,ex0.0)') 1.375, -15.625d0, 1.99, 0.0
  call expect(s, '0X1.6P+0 -0X1.F400P+003 0X1.0P+1 0X0.P+0')
  s = '0x1.8p1   -0X.4P-2'
  read(s, '(ex10.0,f8.0)') x, y
  if (x /= 3 .or. y /= -0.0625d0) error stop 1
  write(s, '(es0.2,1x,e0.1)') 1.5, 1d-120
  call expect(s, '1.50E+0 0.1E-119')
  write(s, '(at,"|",at,"|")') 'ab  ', ' '
  call expect(s, 'ab||')
  write(s, '(lzs,f5.1,lzp,f0.1,f2.1,lz,f5.1)') 0.5, 0.5, 0.5, 0.5
  call expect(s, '   .50.5**  0.5')
contains
  subroutine expect(actual, expected)
    character(*), intent(in) :: actual, expected
    if (actual == expected) return
    print "(5a)", "got [", trim(actual), "], expected [", expected, "]"
    error stop
  end subroutine
end program
