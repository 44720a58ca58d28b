! RUN: %run_program -w
! DATA replaces the value that a scalar's declaration gives.
module settings
  real :: tolerance = 1
  data tolerance /0.5/
end module

program after_initialization
  use settings
  integer :: count = 1
  character(4) :: word = 'abcd'
  data count /2/, word /'x'/
  if (count /= 2 .or. word /= 'x' .or. tolerance /= 0.5) error stop 1
end program
