! A BOZ literal takes the type of what it initializes or is assigned to.
! RUN: %run_program -std=f2023 -Werror
implicit none
integer, parameter :: mask = z'ff'
real, parameter :: one = z'3f800000'
integer(8) :: wide = z'100000000'
real(8) :: two
integer(1) :: byte
enum, bind(c)
  enumerator :: first = b'101', second
end enum
if (mask /= 255 .or. one /= 1 .or. wide /= 2_8**32 .or. second /= 6) error stop 1
two = z'4000000000000000'
byte = o'177'
if (two /= 2 .or. byte /= 127) error stop 2
if (any([integer(2) :: z'10', 3, b'11'] /= [16, 3, 3])) error stop 3
if (any([real :: z'3f800000', z'40000000'] /= [1, 2])) error stop 4
end
