! Each procedure passes its arguments on to its namesake in interop.c, so both sides of each convention are used.
module interop
  use iso_c_binding
  implicit none

  type, bind(c) :: bytes
    integer(c_int8_t) :: v(3)
  end type
  type, bind(c) :: mixed
    integer(c_int) :: i
    real(c_float) :: f
    real(c_double) :: d
  end type
  type, bind(c) :: tagged
    real(c_double) :: d
    integer(c_short) :: i
  end type
  type, bind(c) :: floats
    real(c_float) :: v(3)
  end type
  type, bind(c) :: doubles
    complex(c_double_complex) :: v(2)
  end type
  type, bind(c) :: words
    integer(c_int64_t) :: v(2)
  end type
  type, bind(c) :: large
    integer(c_int) :: v(25)
  end type
  type, bind(c) :: wide
    real(c_long_double) :: v
  end type

contains

#define PASS_ON(NAME, C_NAME, TYPE) \
  function NAME(a, n, b, c, d, e) bind(c) result(r); \
    TYPE, value :: a, b, c, d, e; integer(c_int8_t), value :: n; TYPE :: r; \
    interface; function C_NAME(a, n, b, c, d, e) bind(c) result(r); \
      import; TYPE, value :: a, b, c, d, e; integer(c_int8_t), value :: n; TYPE :: r; \
    end function; end interface; \
    r = C_NAME(e, -n, d, c, b, a); \
  end function

  PASS_ON(f_bytes, c_bytes, type(bytes))
  PASS_ON(f_mixed, c_mixed, type(mixed))
  PASS_ON(f_tagged, c_tagged, type(tagged))
  PASS_ON(f_floats, c_floats, type(floats))
  PASS_ON(f_doubles, c_doubles, type(doubles))
  PASS_ON(f_words, c_words, type(words))
  PASS_ON(f_large, c_large, type(large))
  PASS_ON(f_wide, c_wide, type(wide))
  PASS_ON(f_complex4, c_complex4, complex(c_float_complex))
  PASS_ON(f_complex8, c_complex8, complex(c_double_complex))
  PASS_ON(f_complex_long, c_complex_long, complex(c_long_double_complex))
end module

complex function rotated(z)
  complex :: z
  rotated = z * (0, 1)
end function

complex(8) function root(z)
  complex(8) :: z
  root = sqrt(z) / (0, 1)
end function

character(*) function shifted(text, by)
  character(*) :: text
  integer :: by, i
  do i = 1, len(shifted)
    shifted(i:i) = char(ichar(text(len(text) + 1 - i:len(text) + 1 - i)) + by)
  end do
end function

! The small term is lost in any narrower format.
real(16) function quadruple(x)
  real(16) :: x
  quadruple = ((sqrt(x)**2 + 2.0_16**(-100)) - x) * 2.0_16**100 + exp(x - 4)
end function
