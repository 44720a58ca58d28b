! Names between at signs are replaced by the runtime's values.
module ieee_exceptions
  implicit none
  type :: ieee_flag_type
    integer(4), private :: ordinal = 0
  end type
  type :: ieee_status_type
    integer(4), private :: words(@status_words@)
  end type
  type :: ieee_modes_type
    integer(4), private :: words(@status_words@)
  end type

  type(ieee_flag_type), parameter :: &
    ieee_invalid = ieee_flag_type(@invalid@), &
    ieee_overflow = ieee_flag_type(@overflow@), &
    ieee_divide_by_zero = ieee_flag_type(@divide_by_zero@), &
    ieee_underflow = ieee_flag_type(@underflow@), &
    ieee_inexact = ieee_flag_type(@inexact@), &
    ieee_usual(3) = [ieee_overflow, ieee_divide_by_zero, ieee_invalid], &
    ieee_all(5) = [ieee_usual, ieee_underflow, ieee_inexact]
end module
