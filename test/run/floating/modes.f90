! RUN: %run_program
! Rounding, halting and underflow modes hold from the statement that sets them, in called procedures and for every kind.
module arithmetic
  implicit none
  type fraction
  contains
    procedure, nopass :: value => folded_third
  end type
contains
  real(8) function folded_third()
    real(8) :: x
    x = 1
    folded_third = x / 3
  end function

  pure real(8) function quotient(a, b)
    real(8), intent(in) :: a, b
    quotient = a / b
  end function

  pure real(8) function third()
    third = quotient(1d0, 3d0)
  end function

  subroutine round(x, nearest, whole)
    real(8), intent(in) :: x(:)
    real(8), intent(out) :: nearest(:)
    integer, intent(out) :: whole(:)
    nearest = anint(x)
    whole = nint(x)
  end subroutine
end module

program modes
  use, intrinsic :: ieee_arithmetic
  use arithmetic
  implicit none
  real(8), volatile :: one = 1, zero = 0
  call rounding(one)
  call rounding_to_integers
  call halting(zero, one > 0)
  call underflow(one * tiny(one))
  call quadruple(real(one, 16))
contains
  subroutine rounding(x)
    real(8), value :: x
    real(8) :: low(5), high(5)
    class(fraction), allocatable :: object
    allocate (object)
    call ieee_set_rounding_mode(ieee_down)
    low = [x / 3, quotient(x, 3d0), third(), folded_third(), object%value()]
    call ieee_set_rounding_mode(ieee_up)
    high = [x / 3, quotient(x, 3d0), third(), folded_third(), object%value()]
    call ieee_set_rounding_mode(ieee_nearest)
    if (any(high /= nearest(low, 1d0))) error stop 1
  end subroutine

  subroutine rounding_to_integers
    type(ieee_round_type), parameter :: directions(3) = [ieee_up, ieee_down, ieee_to_zero]
    real(8) :: x(40), rounded(40)
    integer :: whole(40), expected(40), i
    x = one * [([0.5d0, nearest(0.5d0, -1d0), -2.5d0, 7d0, -0.25d0], i = 1, 8)]
    expected = [([1, 0, -3, 7, 0], i = 1, 8)]
    do i = 1, size(directions)
      call ieee_set_rounding_mode(directions(i))
      call round(x, rounded, whole)
      if (any(rounded /= expected) .or. any(whole /= expected)) error stop 2
    end do
    call ieee_set_rounding_mode(ieee_nearest)
  end subroutine

  subroutine halting(x, is_wanted)
    real(8), value :: x
    logical, value :: is_wanted
    real(8) :: inverse
    if (.not. ieee_support_halting(ieee_divide_by_zero)) return
    call ieee_set_halting_mode(ieee_divide_by_zero, .false.)
    inverse = quotient(1d0, x)
    call ieee_set_flag(ieee_divide_by_zero, .false.)
    call ieee_set_halting_mode(ieee_divide_by_zero, .true.)
    if (is_wanted .and. ieee_is_finite(inverse)) error stop 3
    call ieee_set_halting_mode(ieee_divide_by_zero, .false.)
  end subroutine

  subroutine underflow(x)
    real(8), value :: x
    real(8) :: abrupt, gradual
    if (.not. ieee_support_underflow_control(x)) return
    call ieee_set_underflow_mode(.false.)
    abrupt = quotient(x, 4d0) + quotient(tiny(x), 4d0)
    call ieee_set_underflow_mode(.true.)
    gradual = quotient(x, 4d0)
    if (abrupt /= 0 .or. gradual == 0) error stop 4
  end subroutine

  subroutine quadruple(x)
    real(16), value :: x
    real(16) :: low, high
    logical :: is_raised
    call ieee_set_rounding_mode(ieee_down)
    low = x / 3
    call ieee_set_rounding_mode(ieee_up)
    high = x / 3
    call ieee_set_rounding_mode(ieee_nearest)
    if (.not. low < high) error stop 5
    low = x / (x - 1)
    call ieee_get_flag(ieee_divide_by_zero, is_raised)
    if (.not. is_raised) error stop 6
    call ieee_set_flag(ieee_all, .false.)
  end subroutine
end program
