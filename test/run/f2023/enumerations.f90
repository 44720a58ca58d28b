! Enumeration types and enum types.
! RUN: %run_program
module matter
  implicit none
  private
  enumeration type, public :: phase
    enumerator :: solid, liquid
    enumerator gas
  end enumeration type phase
  enum, bind(c) :: level
    enumerator :: low = -1, high = 10, higher
  end enum
  type, public :: sample
    type(phase) :: state = liquid
  end type
  public :: level, low, high, higher, raised, heated
contains
  type(level) function raised(from) bind(c)
    type(level), value :: from
    raised = level(int(from) + 1)
  end function
  elemental type(phase) function heated(from)
    type(phase), intent(in) :: from
    heated = from
    if (from < huge(from)) heated = next(from)
  end function
end module

use matter
implicit none
type(phase), parameter :: second = next(solid), all_phases(*) = [(phase(i), integer :: i = 1, 3)]
type(phase) :: p, list(3)
type(level) :: l = high, levels(2)
type(sample) :: s
character(12) :: line
integer :: status, seen, n
character(40) :: lines(3)
namelist /saved/ levels

if (second /= liquid .or. s%state /= liquid .or. int(huge(p)) /= 3 .or. kind(int(p, 8)) /= 8) error stop 1
list = heated(all_phases)
if (any(list /= [liquid, gas, gas]) .or. any(int(list) /= [2, 3, 3]) .or. any(list <= solid)) error stop 2
p = solid
seen = 0
do
  select case (p)
  case (solid)
    seen = seen + 1
  case (liquid:)
    seen = seen + 10
  end select
  p = next(p, status)
  if (status /= 0) exit
end do
if (seen /= 21 .or. p /= gas .or. previous(p) /= liquid .or. any(previous(list) /= [solid, liquid, liquid])) error stop 3
write (line, '(3i2)') list
if (line /= ' 2 3 3') error stop 4
read (line, '(i2)') p
n = 2
if (p /= phase(n)) error stop 5

l = raised(l)
if (l /= higher .or. high >= l .or. int(l) /= 11 .or. l /= level(z'b')) error stop 6
levels = [low, high + n]
write (line, '(2i3)') levels
if (line /= ' -1 12') error stop 7
read (line, *) l
select case (l)
case (low)
case default
  error stop 8
end select
write (lines, saved)
if (index(lines(2), '%') /= 0) error stop 10
levels = high
read (lines, saved)
if (any(levels /= [low, higher + 1])) error stop 11
if (storage_size(l) /= 32) error stop 9
end
