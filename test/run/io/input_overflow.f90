! A number that is too large for its item signals overflow. The word for an infinity does not.
! RUN: %run_program

program input_overflow
  use, intrinsic :: ieee_exceptions
  implicit none
  if (overflows('1e38') .or. overflows('-inf')) error stop 1
  if (.not. overflows('1e39')) error stop 2
  if (.not. overflows('-0x1p200')) error stop 3
contains
  logical function overflows(text)
    character(*), intent(in) :: text
    real :: x
    call ieee_set_flag(ieee_overflow, .false.)
    read (text, *) x
    call ieee_get_flag(ieee_overflow, overflows)
  end function
end program
