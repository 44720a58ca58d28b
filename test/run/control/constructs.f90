! RUN: %run_program
! Loops, SELECT CASE, and the operators that are more than one instruction.
program constructs
  implicit none
  integer :: i, j, n, grid(3, 2)
  integer(1) :: small
  integer, parameter :: exponents(*) = [-3, -2, 0, 1, 5]

  n = 0
  rows: do i = 1, 5
    do j = 1, 5
      if (j > i) cycle rows
      if (i == 4) exit rows
      n = n + 1
    end do
  end do rows
  if (n /= 6 .or. i /= 4) error stop 1
  n = 0
  do small = -100_1, 100_1, 25_1
    n = n + 1
  end do
  if (n /= 9) error stop 2
  do i = 1, n
    n = 0
  end do
  if (i /= 10) error stop 3
  grid = 0
  do concurrent (i=1:3, j=1:2, i /= j) local(n)
    n = 10*i
    grid(i, j) = n + j
  end do
  if (any(reshape(grid, [6]) /= [0, 21, 31, 12, 0, 32]) .or. i /= 10) error stop 4

  if (any(band([-5, 0, 3, 7, 500, 5000]) /= [1, 0, 2, 2, 3, 4])) error stop 5
  if (any(word(['b ', 'ab', 'zz', 'A ']) /= [2, 1, 0, 3])) error stop 6
  if (any(power(2, exponents) /= [0, 0, 1, 2, 32]) .or. any(power(-1, exponents) /= [-1, 1, 1, -1, -1])) error stop 7
  if (any(2.0**power(exponents, 1) /= [0.125, 0.25, 1.0, 2.0, 32.0])) error stop 8
contains
  elemental integer function band(k)
    integer, intent(in) :: k
    select case (k)
    case (:-1); band = 1
    case (2:4, 7); band = 2
    case (10:999); band = 3
    case (1000:); band = 4
    case default; band = 0
    end select
  end function
  elemental integer function word(text)
    character(*), intent(in) :: text
    select case (text)
    case default; word = 0
    case ('ab'); word = 1
    case ('b':'c'); word = 2
    case (:'Z'); word = 3
    end select
  end function
  elemental integer function power(base, exponent)
    integer, intent(in) :: base, exponent
    power = base**exponent
  end function
end program
