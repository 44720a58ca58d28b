! The source of v1_wide.mod, which was compiled with -fhermetic-module-files and -fdefault-integer-8.
module v1_inner
  integer, parameter :: large = 2**40
end module

module v1_wide
  use v1_inner
  integer, parameter :: larger = large + 1
  integer, private :: left_out
end module
