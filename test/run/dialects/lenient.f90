! What gfortran lets old programs leave out, and BOZ literals where it takes them for integers.
! RUN: %run_program -fdec -std=legacy
structure /cell/
  union
    map
      character(2) :: pair
    end map
    map
      character :: first
    end map
  end union
end structure
record /cell/ c
integer, parameter :: packed(1) = [transfer('(i2)', 0)]
character(8) :: line = '1234.5xy', form = '(f4)'

if (8e + 2.5e /= 10.5 .or. kind(1d) /= 8) error stop 1
read (line, '(e3)') x
read (line, form) y
if (x /= 123 .or. y /= 1234) error stop 2
if (float(z'10') /= 16 .or. complex(z'10', 2) /= (16, 2)) error stop 3
read (line, '(a, a)') c
if (c.pair /= '32') error stop 4
write (line, packed) 7
if (line /= ' 7') error stop 5
end
