! RUN: %run_program
program edit_output
  use, intrinsic :: ieee_arithmetic
  implicit none
  character(80) :: s
  real :: inf, nan
  write(s, '(i5,i5.3,i2,i0,1x,i0.0,i3.0,sp,i3,"|")') 42, -7, 123, -5, 0, 0, 1
  call expect(s, '   42 -007**-5      +1|')
  write(s, '(i0,1x,i0,1x,i0)') -huge(1_1) - 1_1, huge(1_8), -huge(1_16)
  call expect(s, '-128 9223372036854775807 -170141183460469231731687303715884105727')
  write(s, '(b0,1x,o6.4,1x,z0,1x,z8,1x,z2)') 5, 8, -1_2, 1.0, 4096
  call expect(s, '101   0010 FFFF 3F800000 **')
  write(s, '(f6.2,f4.2,f3.2,f2.2,1x,f0.2,1x,f0.0,f5.1)') 3.14159, 0.5, 0.5, 0.5, 0.25, 2.5, -0.01
  call expect(s, '  3.140.50.50** .25 2. -0.0')
  write(s, '(ru,-833340p,f5.1,f4.0,rd,f5.1)') 3.0, 3.0, 3.0
  call expect(s, '  0.1  1.  0.0')
  write(s, '(2p,f8.2,-2p,f8.3,0p,f25.1)') 1.5, 1.5, 1d22
  call expect(s, '  150.00   0.01510000000000000000000000.0')
  write(s, '(e11.4,d11.4,e11.3e3,e10.3,e9.3e1)') 1234.56, -1d-3, 1.0, 1d200, 1e20
  call expect(s, ' 0.1235E+04-0.1000D-02 0.100E+001 0.100+201*********')
  write(s, '(1p,e11.3,3p,e11.3,-1p,e11.3,1p,e11.3)') 1234.56, 1234.56, 1234.56, 0.0
  call expect(s, '  1.235E+03  123.5E+01  0.012E+05  0.000E+00')
  write(s, '(es10.2,3en12.2,es9.1e0)') 9.999, 12346.0, 999.999, 0.00217, 1e5
  call expect(s, '  1.00E+01   12.35E+03    1.00E+03    2.17E-03   1.0E+5')
  write(s, '(5g10.3,"|")') 0.0, 0.09996, 999.4, 999.6, 0.01
  call expect(s, '  0.00     0.100      999.     0.100E+04 0.100E-01|')
  write(s, '(1p,g8.4,g9.4,g6.1,g7.4,2p,e11.4,"|")') 0.0, -0.0, 0.0, 0.0, 0.0
  call expect(s, '.000    -.000    0.    ******* 00.000E+00|')
  write(s, '(*(g0,:,","))') 1, 1.5, .true., 'ab', 2.0d0
  call expect(s, '1,1.50000000,T,ab,2.0000000000000000')
  write(s, '(ru,2f5.1,rd,2f5.1,rz,2f5.1,rc,2f5.1,rn,2f5.1)') 0.21, -0.21, 0.29, -0.21, 0.29, -0.29, &
    0.25, -0.25, 0.25, 0.75
  call expect(s, '  0.3 -0.2  0.2 -0.3  0.2 -0.2  0.3 -0.3  0.2  0.8')
  write(s, '(ru,f5.1,f6.2)') 1e-30, 0.5
  call expect(s, '  0.1  0.50')
  write(s, '(f0.30,1x,es42.33e4)') 0.1d0, 1.0_16 / 3
  call expect(s, '.100000000000000005551115123126  3.333333333333333333333333333333333E-0001')
  write(s, '(dc,f4.1,dp,f4.1)') 1.5, 1.5
  call expect(s, ' 1,5 1.5')
  write(s, '(2f4.1)', decimal='comma', sign='plus') (1.5, -2.0)
  call expect(s, '+1,5-2,0')
  inf = ieee_value(inf, ieee_positive_inf)
  nan = ieee_value(nan, ieee_quiet_nan)
  write(s, '(f4.1,f10.1,f3.1,e5.1,f2.0)') -inf, -inf, -inf, nan, nan
  call expect(s, '-Inf -Infinity***  NaN**')
  write(s, '(l1,l3,a,a2,a5)') .true., .false., 'abc', 'abc', 'abc'
  call expect(s, 'T  Fabcab  abc')
  write(s, '(a,t8,a,tl5,a,tr1,a,t1,a,20x)') 'abc', 'h', 'd', 'f', 'A'
  call expect(s, 'Abcd f h')
  write(s, '(2(i1,2(a)),3hend)') 1, 'a', 'b', 2, 'c', 'd'
  call expect(s, '1ab2cdend')
contains
  subroutine expect(actual, expected)
    character(*), intent(in) :: actual, expected
    if (actual == expected) return
    print "(5a)", "got [", trim(actual), "], expected [", expected, "]"
    error stop
  end subroutine
end program
