! RUN: %run_program -fshort-enums
implicit none
enum, bind(c) :: colour
  enumerator :: red = -3, green, blue = 100
end enum
type(colour) :: one = colour(red), many(3)
integer :: numbers(3) = [blue, red, green]
character(60) :: text
namelist /group/ one, many
if (storage_size(one) /= 8) error stop 1
many = numbers
if (any(int(many) /= numbers) .or. many(2) /= one) error stop 2
write (text, nml=group)
one = colour(numbers(1))
many = one
read (text, nml=group)
write (text, '(4i4)') one, many
if (text /= '  -3 100  -3  -2') error stop 3
end
