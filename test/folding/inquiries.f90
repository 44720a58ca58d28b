! An inquiry is constant when declarations settle it, though its argument is a variable.
! RUN: %run_program -I %S/Inputs
program inquiries
  use iso_c_binding, only: c_sizeof
  use ieee_arithmetic, only: ieee_selected_real_kind
  implicit none
  type record
    integer(1) :: flag
    real(8) :: values(-2:2)
  end type
  type(record) :: one, many(4)
  real :: a(0:3, 5), empty(3:2)
  character(6) :: text(2)
  integer :: n
  logical, parameter :: checks(*) = [logical :: &
    size(a) == 20, size(a, 2) == 5, shape(a(::2, 3:)) == [2, 3], size(a(n, :)) == 5, rank(a(1, :)) == 1, &
    lbound(a) == [0, 1], ubound(a, 1) == 3, lbound(empty) == 1, ubound(empty) == 0, kind(size(a, kind=8)) == 8, &
    lbound(one%values) == -2, lbound(many%flag) == 1, size(many%values(0)) == 4, size(shape(one)) == 0, &
    len(text) == 6, len(text(1)(2:4)) == 3, storage_size(text) == 48, storage_size(one) == 384, c_sizeof(a) == 80, &
    kind(a) == 4, bit_size(n) == 32, digits(n) == 31, huge(0_2) == 32767, range(0_8) == 18, radix(a) == 2, &
    [digits(a), minexponent(a), maxexponent(a), precision(a), range(a)] == [24, -125, 128, 6, 37], &
    [digits(0d0), precision(0d0), range(0d0)] == [53, 15, 307], [precision(0.0_16), range(0.0_16)] == [33, 4931], &
    epsilon(a) == 2.0**(-23), tiny(a) == 2.0**(-126), huge(a) == (2 - epsilon(a)) * 2.0**127, &
    selected_int_kind(9) == 4, selected_int_kind(38) == 16, selected_int_kind(39) == -1, &
    selected_real_kind(7) == 8, selected_real_kind(r=38) == 8, selected_real_kind(34) == -1, &
    selected_real_kind(1, 5000) == -2, selected_real_kind(34, 5000) == -3, selected_real_kind(6, radix=10) == -5, &
    ieee_selected_real_kind(15) == 8, selected_char_kind('ISO_10646') == 4, selected_char_kind('ebcdic') == -1]
  include 'report.inc'
end program
