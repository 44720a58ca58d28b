! RUN: %run_program
module tallies
  implicit none
  type tally
    integer, allocatable :: marks(:)
  end type
  interface assignment(=)
    module procedure from_integer
  end interface
contains
  elemental subroutine from_integer(to, from)
    type(tally), intent(inout) :: to
    integer, intent(in) :: from
    to%marks = [from, from]
  end subroutine
end module

program masked
  use tallies
  implicit none
  integer :: a(6), b(6), m(2, 3), calls, i
  character(2) :: words(3)
  type(tally) :: t(3)
  a = [0, 1, 2, 3, 4, 5]
  b = -1
  where (a /= 0) b = 60 / a
  if (any(b /= [-1, 60, 30, 20, 15, 12])) error stop 1

  ! The mask and the value are as they were before the assignment.
  where (a(6:1:-1) > 1) a = cshift(a, -1) + sum(a)
  if (any(a /= [20, 15, 16, 17, 4, 5])) error stop 2
  where (a(:5) > 15) a(2:) = a(:5)
  if (any(a /= [20, 20, 16, 16, 17, 5])) error stop 3

  a = [0, 1, 2, 3, 4, 5]
  where (a < 2)
    a = a + 10
    b = a
  elsewhere (12 / a > 3)
    where (a == 2)
      a = 0
    elsewhere
      a = -a
    end where
    b = 7
  elsewhere
    b = a(6:1:-1)
  end where
  if (any(a /= [10, 11, 0, -3, 4, 5]) .or. any(b /= [10, 11, 7, 7, 11, 10])) error stop 4

  m = reshape([1, 2, 3, 4, 5, 6], [2, 3])
  where (m > 4)
    m = 0
  elsewhere (m > 2)
    m = 2 * m
  elsewhere
    m = -m
  end where
  if (any([m] /= [-1, -2, 6, 8, 0, 0])) error stop 5

  ! No element depends on another here, though the statements do on each other.
  b = [0, 1, 2, 3, 4, 5]
  where (b > 0)
    b = 12 / b
    where (b > 5) b = -b
    b = b + 1
  elsewhere
    b = 100
  end where
  if (any(b /= [100, -11, -5, 5, 4, 3])) error stop 11

  ! An elemental function sees only the chosen elements; any other is called once.
  calls = 0
  where (counted(a) > 4) a = checked(a) + counted(a(6:1:-1))
  if (calls /= 2 .or. any(a /= [15, 15, 0, -3, 4, 15])) error stop 6

  words = ['ab', 'cd', 'ef']
  where (words /= 'cd') words = words(3:1:-1)(2:2) // 'xy'
  if (any(words /= ['fx', 'cd', 'bx'])) error stop 7
  a = [3, 1, 2, 0, 0, 0]
  where (a(:3) > 1) a(a(:3)) = [7, 8, 9]
  if (any(a(:3) /= [3, 9, 7])) error stop 8

  t = [1, 2, 3]
  where ([.true., .false., .true.]) t = t(3:1:-1)
  where ([.false., .true., .false.]) t = [(t(i)%marks(1), i = 3, 1, -1)] + 10
  if (any([(t(i)%marks(2), i = 1, 3)] /= [3, 12, 1])) error stop 9
contains
  function counted(x)
    integer, intent(in) :: x(:)
    integer :: counted(size(x))
    calls = calls + 1
    counted = x
  end function

  elemental integer function checked(x)
    integer, intent(in) :: x
    if (x <= 4) error stop 10
    checked = x
  end function
end program
