! RUN: %run_program -w -finit-integer=-7 -finit-real=snan -finit-logical=true -finit-character=63 -finit-derived
program initial_values
  use ieee_arithmetic
  implicit none
  type mixed
    integer :: unset, set = 3
    real, allocatable :: absent(:)
  end type
  integer :: main_array(2)
  real :: main_scalar
  if (any(main_array /= -7) .or. ieee_class(main_scalar) /= ieee_signaling_nan) error stop 1
  call locals(2)
  if (unassigned() /= -7) error stop 2
contains
  subroutine locals(n)
    integer, intent(in) :: n
    real(8) :: automatic(n)
    real(16) :: wide
    logical :: flag
    character(n) :: text(n)
    integer, save :: saved, given = 1
    type(mixed) :: both
    if (any(ieee_class(automatic) /= ieee_signaling_nan) .or. ieee_class(wide) /= ieee_signaling_nan) error stop 3
    if (.not. flag .or. any(text /= '??') .or. saved /= -7 .or. given /= 1) error stop 4
    if (both%unset /= -7 .or. both%set /= 3 .or. allocated(both%absent)) error stop 5
  end subroutine
  integer function unassigned()
  end function
end program
