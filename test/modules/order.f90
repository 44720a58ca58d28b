! A module may come later in its file than a unit that uses it.
! RUN: %run_program
program first
  use later
  if (twice /= 42) error stop 1
end program
module later
  use last
  integer, parameter :: twice = 2 * once
end module
module last
  integer, parameter :: once = 21
end module
