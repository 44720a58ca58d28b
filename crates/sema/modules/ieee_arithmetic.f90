! Names between at signs are replaced by the runtime's values.
module ieee_arithmetic
  use, intrinsic :: ieee_exceptions
  implicit none
  type :: ieee_class_type
    integer(4), private :: ordinal = 0
  end type
  type :: ieee_round_type
    integer(4), private :: ordinal = 0
  end type

  type(ieee_class_type), parameter :: &
    ieee_signaling_nan = ieee_class_type(@signaling_nan@), &
    ieee_quiet_nan = ieee_class_type(@quiet_nan@), &
    ieee_negative_inf = ieee_class_type(@negative_inf@), &
    ieee_negative_normal = ieee_class_type(@negative_normal@), &
    ieee_negative_subnormal = ieee_class_type(@negative_subnormal@), &
    ieee_negative_zero = ieee_class_type(@negative_zero@), &
    ieee_positive_zero = ieee_class_type(@positive_zero@), &
    ieee_positive_subnormal = ieee_class_type(@positive_subnormal@), &
    ieee_positive_normal = ieee_class_type(@positive_normal@), &
    ieee_positive_inf = ieee_class_type(@positive_inf@), &
    ieee_other_value = ieee_class_type(@other_value@), &
    ieee_negative_denormal = ieee_class_type(@negative_subnormal@), &
    ieee_positive_denormal = ieee_class_type(@positive_subnormal@)
  type(ieee_round_type), parameter :: &
    ieee_to_zero = ieee_round_type(@to_zero@), &
    ieee_nearest = ieee_round_type(@nearest@), &
    ieee_up = ieee_round_type(@up@), &
    ieee_down = ieee_round_type(@down@), &
    ieee_away = ieee_round_type(@away@), &
    ieee_other = ieee_round_type(@other@)

  ! The comparisons are built in. These give a USE statement something to name.
  interface operator(==)
  end interface
  interface operator(/=)
  end interface
end module
