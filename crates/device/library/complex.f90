! The elementary functions of a complex argument, in terms of the real ones.
module device_complex
  implicit none
contains
  complex(8) function times_i(z)
    complex(8), value :: z
    times_i = cmplx(-z%im, z%re, 8)
  end function

  complex(8) function complex_sqrt(z) result(w) bind(c, name='rflang2_complex_sqrt')
    complex(8), value :: z
    real(8) :: root
    root = sqrt(abs(z) / 2 + abs(z%re) / 2)
    if (root == 0) then
      w = cmplx(0, z%im, 8)
    else if (z%re >= 0) then
      w = cmplx(root, z%im / (2 * root), 8)
    else
      w = cmplx(abs(z%im) / (2 * root), sign(root, z%im), 8)
    end if
  end function

  complex(8) function complex_exp(z) result(w) bind(c, name='rflang2_complex_exp')
    complex(8), value :: z
    w = cmplx(exp(z%re) * cos(z%im), z%im, 8)
    if (z%im /= 0) w%im = exp(z%re) * sin(z%im)
  end function

  complex(8) function complex_log(z) result(w) bind(c, name='rflang2_complex_log')
    complex(8), value :: z
    w = cmplx(log(abs(z)), atan2(z%im, z%re), 8)
  end function

  complex(8) function complex_pow(z, power) result(w) bind(c, name='rflang2_complex_pow')
    complex(8), value :: z, power
    w = 1
    if (power /= 0) w = 0
    if (z /= 0) w = complex_exp(power * complex_log(z))
  end function

  complex(8) function complex_sinh(z) result(w) bind(c, name='rflang2_complex_sinh')
    complex(8), value :: z
    w = cmplx(sinh(z%re) * cos(z%im), cosh(z%re) * sin(z%im), 8)
  end function

  complex(8) function complex_cosh(z) result(w) bind(c, name='rflang2_complex_cosh')
    complex(8), value :: z
    w = cmplx(cosh(z%re) * cos(z%im), sinh(z%re) * sin(z%im), 8)
  end function

  complex(8) function complex_tanh(z) result(w) bind(c, name='rflang2_complex_tanh')
    complex(8), value :: z
    real(8) :: a, b
    a = tanh(z%re)
    b = tan(z%im)
    w = cmplx(a * (1 + b**2), b / cosh(z%re)**2, 8) / (1 + (a * b)**2)
  end function

  complex(8) function complex_sin(z) result(w) bind(c, name='rflang2_complex_sin')
    complex(8), value :: z
    w = -times_i(complex_sinh(times_i(z)))
  end function

  complex(8) function complex_cos(z) result(w) bind(c, name='rflang2_complex_cos')
    complex(8), value :: z
    w = complex_cosh(times_i(z))
  end function

  complex(8) function complex_tan(z) result(w) bind(c, name='rflang2_complex_tan')
    complex(8), value :: z
    w = -times_i(complex_tanh(times_i(z)))
  end function

  ! The roots of 1 - z and 1 + z keep the sign of a zero, and so choose the side of a branch cut.
  complex(8) function complex_asin(z) result(w) bind(c, name='rflang2_complex_asin')
    complex(8), value :: z
    complex(8) :: below, above
    below = complex_sqrt(cmplx(1 - z%re, -z%im, 8))
    above = complex_sqrt(cmplx(1 + z%re, z%im, 8))
    w%re = atan2(z%re, below%re * above%re - below%im * above%im)
    w%im = asinh(below%re * above%im - below%im * above%re)
  end function

  complex(8) function complex_acos(z) result(w) bind(c, name='rflang2_complex_acos')
    complex(8), value :: z
    complex(8) :: below, above
    below = complex_sqrt(cmplx(1 - z%re, -z%im, 8))
    above = complex_sqrt(cmplx(1 + z%re, z%im, 8))
    w%re = 2 * atan2(below%re, above%re)
    w%im = asinh(above%re * below%im - above%im * below%re)
  end function

  complex(8) function complex_asinh(z) result(w) bind(c, name='rflang2_complex_asinh')
    complex(8), value :: z
    w = -times_i(complex_asin(times_i(z)))
  end function

  complex(8) function complex_acosh(z) result(w) bind(c, name='rflang2_complex_acosh')
    complex(8), value :: z
    w = complex_acos(z)
    w = cmplx(abs(w%im), sign(w%re, z%im), 8)
  end function

  complex(8) function complex_atanh(z) result(w) bind(c, name='rflang2_complex_atanh')
    complex(8), value :: z
    real(8) :: distance, ratio
    distance = hypot(1 - abs(z%re), z%im)
    ratio = 4 * (abs(z%re) / distance) / distance
    ! The inverse tanh is half of log(1 + ratio), without the rounding of that sum.
    w%re = sign(merge(atanh(ratio / (2 + ratio)) / 2, log(1 + ratio) / 4, ratio < 1), z%re)
    w%im = atan2(2 * z%im, (1 - z%re) * (1 + z%re) - z%im**2) / 2
  end function

  complex(8) function complex_atan(z) result(w) bind(c, name='rflang2_complex_atan')
    complex(8), value :: z
    w = -times_i(complex_atanh(times_i(z)))
  end function
end module
