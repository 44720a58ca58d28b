! RUN: %run_program
! The IEEE comparisons, extrema and modes, with the exceptions that each signals (F2023 17.11).
program ieee_operations
  use ieee_arithmetic
  implicit none
  real, volatile :: one = 1, two = 2, zero = 0, nan, small = tiny(1.0)
  nan = ieee_value(1.0, ieee_quiet_nan)
  call comparisons
  call extrema
  call modes
  if (ieee_next_up(one) /= 1 + epsilon(one) .or. ieee_next_up(-huge(one)) <= -huge(one)) error stop 31
  if (kind(ieee_real(3, 8)) /= 8 .or. ieee_real(int(two)) /= 2 .or. ieee_real(two, 8) /= 2d0) error stop 32
  if (.not. all([ieee_support_datatype(one), ieee_support_denormal(one), ieee_support_subnormal(), &
    ieee_support_divide(one), ieee_support_inf(), ieee_support_io(one), ieee_support_nan(1d0), ieee_support_sqrt(one), &
    ieee_support_standard(one), ieee_support_flag(ieee_overflow, one)])) error stop 33
contains
  subroutine comparisons
    real :: a(4)
    logical, volatile :: result
    logical :: signaled(4)
    logical, parameter :: t = .true., f = .false.
    a = [zero, one, two, nan]
    call ieee_set_flag(ieee_invalid, f)
    if (any(ieee_quiet_eq(a, one) .neqv. [f, t, f, f])) error stop 1
    if (any(ieee_quiet_ge(a, one) .neqv. [f, t, t, f])) error stop 2
    if (any(ieee_quiet_gt(a, one) .neqv. [f, f, t, f])) error stop 3
    if (any(ieee_quiet_le(a, one) .neqv. [t, t, f, f])) error stop 4
    call ieee_get_flag(ieee_invalid, signaled(1))
    if (signaled(1)) error stop 5
    if (any(ieee_signaling_ge(a, one) .neqv. [f, t, t, f])) error stop 6
    if (any(ieee_signaling_le(a, one) .neqv. [t, t, f, f])) error stop 7
    if (any(ieee_signaling_lt(a, one) .neqv. [t, f, f, f])) error stop 8
    if (any(ieee_signaling_ne(a, one) .neqv. [t, f, t, t])) error stop 9

    call ieee_set_flag(ieee_invalid, f)
    result = ieee_signaling_ge(nan, one)
    call ieee_get_flag(ieee_invalid, signaled(1))
    call ieee_set_flag(ieee_invalid, f)
    result = ieee_signaling_le(nan, one)
    call ieee_get_flag(ieee_invalid, signaled(2))
    call ieee_set_flag(ieee_invalid, f)
    result = ieee_signaling_lt(nan, one)
    call ieee_get_flag(ieee_invalid, signaled(3))
    call ieee_set_flag(ieee_invalid, f)
    result = ieee_signaling_ne(nan, one)
    call ieee_get_flag(ieee_invalid, signaled(4))
    if (.not. all(signaled)) error stop 10
  end subroutine

  subroutine extrema
    if (ieee_max(one, -two) /= 1 .or. ieee_min(one, -two) /= -2) error stop 11
    if (ieee_max_mag(one, -two) /= -2 .or. ieee_min_mag(one, -two) /= 1) error stop 12
    if (ieee_max_mag(-one, one) /= 1 .or. ieee_min_mag(one, -one) /= -1) error stop 13
    if (ieee_is_negative(ieee_max(-zero, zero)) .or. .not. ieee_is_negative(ieee_min(zero, -zero))) error stop 14
    if (.not. all(ieee_is_nan([ieee_max(one, nan), ieee_min(nan, one)]))) error stop 15
    if (.not. all(ieee_is_nan([ieee_max_mag(nan, one), ieee_min_mag(one, nan)]))) error stop 16
    if (ieee_min_num_mag(nan, -two) /= -2 .or. ieee_min_num_mag(-two, one) /= 1) error stop 17
  end subroutine

  subroutine modes
    type(ieee_modes_type) :: saved
    type(ieee_round_type) :: rounding
    logical :: gradual
    call ieee_get_modes(saved)
    call ieee_set_rounding_mode(ieee_up)
    if (ieee_support_underflow_control(one)) then
      call ieee_set_underflow_mode(.false.)
      call ieee_get_underflow_mode(gradual)
      if (gradual .or. small/two /= 0) error stop 21
    end if
    call ieee_set_flag(ieee_overflow, .true.)
    call ieee_set_modes(saved)
    call ieee_get_rounding_mode(rounding)
    if (rounding /= ieee_nearest .or. small/two == 0) error stop 22
    if (ieee_support_underflow_control(one)) then
      call ieee_get_underflow_mode(gradual)
      if (.not. gradual) error stop 23
    end if
    ! The flags are no modes.
    call ieee_get_flag(ieee_overflow, gradual)
    if (.not. gradual) error stop 24
  end subroutine
end program
