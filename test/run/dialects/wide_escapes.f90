! An escape in a literal of kind 4 gives one character, whether or not Unicode has it.
! RUN: %run_program -fbackslash
module texts
  character(*, 4), parameter :: odd = 4_"\u00e9\uD800\U12345678\uffffdeadbeef\xff"
end module
use texts
if (len(odd) /= 13 .or. odd(5:12) /= 4_"deadbeef") error stop 1
if (any([(ichar(odd(i:i)), i=1, 4), ichar(odd(13:))] /= [233, 55296, 305419896, 65535, 255])) error stop 2
end
