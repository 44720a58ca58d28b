! Names between at signs are replaced by the target's values.
module iso_c_binding
  implicit none
  integer, parameter :: c_signed_char = 1, c_short = 2, c_int = 4, c_long = @long@, c_long_long = 8
  integer, parameter :: c_size_t = 8, c_intmax_t = 8, c_intptr_t = 8, c_ptrdiff_t = 8
  integer, parameter :: c_int8_t = 1, c_int16_t = 2, c_int32_t = 4, c_int64_t = 8, c_int128_t = 16
  integer, parameter :: c_int_least8_t = 1, c_int_least16_t = 2, c_int_least32_t = 4, c_int_least64_t = 8
  integer, parameter :: c_int_fast8_t = 1, c_int_fast16_t = @fast16@, c_int_fast32_t = @fast32@, c_int_fast64_t = 8
  integer, parameter :: c_int_least128_t = 16, c_int_fast128_t = 16
  integer, parameter :: c_unsigned_char = 1, c_unsigned_short = 2, c_unsigned = 4, c_unsigned_long = @long@
  integer, parameter :: c_unsigned_long_long = 8, c_uintmax_t = 8
  integer, parameter :: c_uint8_t = 1, c_uint16_t = 2, c_uint32_t = 4, c_uint64_t = 8, c_uint128_t = 16
  integer, parameter :: c_uint_least8_t = 1, c_uint_least16_t = 2, c_uint_least32_t = 4, c_uint_least64_t = 8
  integer, parameter :: c_uint_fast8_t = 1, c_uint_fast16_t = @fast16@, c_uint_fast32_t = @fast32@, c_uint_fast64_t = 8
  integer, parameter :: c_uint_least128_t = 16, c_uint_fast128_t = 16
  integer, parameter :: c_float = 4, c_double = 8, c_long_double = @long_double@, c_float128 = 16
  integer, parameter :: c_float_complex = 4, c_double_complex = 8, c_long_double_complex = @long_double@
  integer, parameter :: c_float128_complex = 16
  integer, parameter :: c_bool = 1, c_char = 1

  character, parameter :: c_null_char = achar(0), c_alert = achar(7), c_backspace = achar(8)
  character, parameter :: c_horizontal_tab = achar(9), c_new_line = achar(10), c_vertical_tab = achar(11)
  character, parameter :: c_form_feed = achar(12), c_carriage_return = achar(13)

  type, bind(c) :: c_ptr
    integer(8), private :: address
  end type
  type, bind(c) :: c_funptr
    integer(8), private :: address
  end type
  type(c_ptr), parameter :: c_null_ptr = c_ptr(0)
  type(c_funptr), parameter :: c_null_funptr = c_funptr(0)
end module
