! A public namelist group may have private objects.
! RUN: %run_program
module settings
  implicit none
  private
  integer :: steps = 1
  namelist /run/ steps
  public :: run, count_of_steps
contains
  integer function count_of_steps()
    count_of_steps = steps
  end function
end module

use settings
character(20) :: text = '&run steps = 7 /'
read (text, nml=run)
if (count_of_steps() /= 7) error stop 1
end
