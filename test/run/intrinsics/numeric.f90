! RUN: %run_program
! Rounding, remainders, signs and extremes. VOLATILE keeps the arguments from being folded.
program numeric
  implicit none
  integer, volatile :: i, j
  integer(1), volatile :: small
  integer(16), volatile :: wide
  real, volatile :: x, y
  real(8), volatile :: d
  complex, volatile :: z

  i = -7; j = 3
  if (abs(i) /= 7 .or. mod(i, j) /= -1 .or. modulo(i, j) /= 2 .or. modulo(-i, -j) /= -2) error stop 1
  if (modulo(i - 2, j) /= 0 .or. modulo(i, -j) /= -1 .or. modulo(i, 4) /= 1) error stop 2
  if (sign(j, i) /= -3 .or. sign(i, 0) /= 7 .or. dim(j, i) /= 10 .or. dim(i, j) /= 0) error stop 3
  if (max(i, j, 2) /= 3 .or. min(i, j, -9) /= -9) error stop 4
  wide = 2_16**100 + 5
  if (modulo(-wide, 8_16) /= 3 .or. abs(-wide) /= wide) error stop 5

  x = -2.5; y = 2
  if (aint(x) /= -2 .or. anint(x) /= -3 .or. nint(x) /= -3 .or. floor(x) /= -3 .or. ceiling(x) /= -2) error stop 6
  if (floor(y) /= 2 .or. ceiling(y) /= 2 .or. ceiling(-x) /= 3 .or. floor(-x) /= 2) error stop 7
  if (mod(x, y) /= -0.5 .or. modulo(x, y) /= 1.5 .or. modulo(-x, -y) /= -1.5) error stop 8
  if (sign(y, x) /= -2 .or. dim(y, x) /= 4.5 .or. dim(x, y) /= 0) error stop 9
  x = nearest(0.5, -1.0)
  if (nint(x) /= 0 .or. anint(x) /= 0) error stop 10
  d = 2d0**40 + 0.5d0
  if (nint(d, 8) /= 2_8**40 + 1 .or. floor(-d, 8) /= -2_8**40 - 1) error stop 11

  z = (3, -4)
  if (abs(z) /= 5 .or. aimag(z) /= -4 .or. conjg(z) /= (3, 4) .or. cmplx(j, y) /= (3, 2)) error stop 12
  if (merge(i, j, i > j) /= 3) error stop 13

  small = 0
  x = 127.5
  if (out_of_range(x, small) .or. .not. out_of_range(x, small, .true.)) error stop 14
  x = -128.75
  if (out_of_range(x, small) .or. .not. out_of_range(x - 0.25, small)) error stop 15
  if (out_of_range(i, small) .or. .not. out_of_range(i*20, small) .or. out_of_range(wide, x)) error stop 16
  d = 1d300
  if (.not. out_of_range(d, x) .or. out_of_range(1/d, x)) error stop 17

  if (largest(1, 2) /= 2 .or. largest(1, 2, 5) /= 5) error stop 18
  if (any(largest_each([1, 4], [3, 2]) /= [3, 4]) .or. any(largest_each([1, 4], [3, 2], [0, 9]) /= [3, 9])) error stop 19

  x = 12
  if (exponent(x) /= 4 .or. fraction(x) /= 0.75 .or. scale(x, -2) /= 3 .or. set_exponent(x, 1) /= 1.5) error stop 20
  if (spacing(x) /= 2.0**(-20) .or. rrspacing(-x) /= 0.75*2.0**24) error stop 21
  if (nearest(x, y) /= x + spacing(x) .or. nearest(x, -y) /= x - spacing(x)) error stop 22
  x = 0
  if (exponent(x) /= 0 .or. fraction(x) /= 0 .or. spacing(x) /= tiny(x) .or. rrspacing(x) /= 0) error stop 23
  d = tiny(d)/8
  if (exponent(d) /= minexponent(d) - 3 .or. fraction(d) /= 0.5d0 .or. spacing(d) /= tiny(d)) error stop 24
  call quadruple(12.0_16)

  i = 10
  if (selected_int_kind(i) /= 8 .or. selected_int_kind(i*10) /= -1 .or. selected_int_kind(-i) /= 1) error stop 25
  if (selected_real_kind(i) /= 8 .or. selected_real_kind(r=i*3) /= 4 .or. selected_real_kind(i*9) /= -1) error stop 26
  if (selected_real_kind(i, i**5) /= -2 .or. selected_real_kind(i*9, i**5) /= -3) error stop 27
  if (selected_real_kind(i, radix=i) /= -5) error stop 28
contains
  integer function largest(a, b, c)
    integer, intent(in) :: a, b
    integer, intent(in), optional :: c
    largest = max(a, b, c)
  end function

  function largest_each(a, b, c)
    integer, intent(in) :: a(:), b(:)
    integer, intent(in), optional :: c(:)
    integer :: largest_each(size(a))
    largest_each = max(a, b, c)
  end function

  subroutine quadruple(q)
    real(16), intent(in) :: q
    if (exponent(q) /= 4 .or. fraction(q) /= 0.75 .or. spacing(q) /= 2.0_16**(-109)) error stop 29
    if (modulo(-q, 5.0_16) /= 3 .or. nint(q/8) /= 2 .or. nearest(q, 1.0) - q /= spacing(q)) error stop 30
  end subroutine
end program
