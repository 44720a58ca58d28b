! RUN: %run_program
! Pointers to sections, components and substrings keep their bounds and strides.
program pointers
  implicit none
  type particle
    real :: mass
    character(5) :: name
    complex :: charge
  end type
  type(particle), target :: cloud(-1:2)
  integer, target :: a(0:11), i
  integer, pointer :: p(:), q(:, :), one
  real, pointer :: r(:)
  character(:), pointer :: names(:)

  a = [(i, i=0, 11)]
  p => a
  if (lbound(p, 1) /= 0 .or. p(11) /= 11) error stop 1
  p => a(10:2:-3)
  if (lbound(p, 1) /= 1 .or. any(p /= [10, 7, 4])) error stop 2
  p(5:) => p(::2)
  if (ubound(p, 1) /= 6 .or. p(6) /= 4) error stop 3
  q(0:1, -1:1) => a(::2)
  if (any(q(1, :) /= [2, 6, 10])) error stop 4
  one => q(0, 1)
  one = -8
  if (a(8) /= -8 .or. .not. associated(one, a(8))) error stop 5
  largest(a) = 0
  if (a(11) /= 0) error stop 6

  cloud = [(particle(i, 'abcde', cmplx(i, -i)), i=1, 4)]
  r => cloud%mass
  if (lbound(r, 1) /= 1 .or. sum(r) /= 10) error stop 7
  r => cloud(0:)%charge%im
  r = 2*r
  if (cloud(2)%charge /= (4, -8)) error stop 8
  names => cloud(::3)%name(2:3)
  names = 'xyz'
  if (len(names) /= 2 .or. cloud(2)%name /= 'axyde' .or. cloud(1)%name /= 'abcde') error stop 9
  nullify (names)
  if (associated(names)) error stop 10
contains
  function largest(values)
    integer, target :: values(:)
    integer, pointer :: largest
    largest => values(maxloc(values, 1))
  end function
end program
