! RUN: %run_program
! No reference fits both specific procedures, although the standard's rules do not distinguish them.
module logging
  implicit none
  interface record
    module procedure plain, titled
  end interface
contains
  integer function plain(item, level, flush)
    class(*), intent(in) :: item
    integer, intent(in) :: level
    logical, intent(in), optional :: flush
    plain = level
  end function
  integer function titled(title, item, level, flush)
    character(*), intent(in) :: title
    class(*), intent(in) :: item
    integer, intent(in) :: level
    logical, intent(in), optional :: flush
    titled = -level
  end function
end module

program indistinguishable_specifics
  use logging
  implicit none
  if (record('text', 1) /= 1) error stop 1
  if (record('text', 1, .true.) /= 1) error stop 2
  if (record('text', 1, 2) /= -2) error stop 3
  if (record('text', 1, level=2) /= -2) error stop 4
  if (record('text', level=2) /= 2) error stop 5
end program
