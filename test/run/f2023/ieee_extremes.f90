! A NaN is the result of IEEE_MAX and its kin, and those that end in NUM pass over even a signaling one.
! RUN: %run_program
use, intrinsic :: ieee_arithmetic
implicit none
real, volatile :: quiet, signaling, zero = 0, three = 3
logical :: is_invalid
quiet = ieee_value(quiet, ieee_quiet_nan)
signaling = ieee_value(signaling, ieee_signaling_nan)
if (ieee_max(-4.0, three) /= 3 .or. ieee_max_mag(-4.0, three) /= -4) error stop 1
if (ieee_min(-4.0, three) /= -4 .or. ieee_min_mag(-4.0, three) /= 3) error stop 2
if (ieee_is_negative(ieee_max(-zero, zero)) .or. .not. ieee_is_negative(ieee_min(zero, -zero))) error stop 3
if (.not. all(ieee_is_nan([ieee_max(quiet, three), ieee_min(three, quiet), ieee_max_mag(three, quiet), &
    ieee_min_mag(quiet, three)]))) error stop 4
call ieee_set_flag(ieee_invalid, .false.)
if (any([ieee_max_num(signaling, three), ieee_min_num(three, signaling), ieee_max_num_mag(three, signaling), &
    ieee_min_num_mag(signaling, three)] /= 3)) error stop 5
call ieee_get_flag(ieee_invalid, is_invalid)
if (.not. is_invalid) error stop 6
call ieee_set_flag(ieee_invalid, .false.)
end
