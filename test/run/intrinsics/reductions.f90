! RUN: %run_program
! Reductions and locations, with DIM, MASK and BACK given, varying or absent.
program reductions
  use ieee_arithmetic
  implicit none
  integer :: a(2, 3), cube(2, 2, 2), i
  integer, volatile :: one, two
  logical, volatile :: no
  real :: x(4), nan

  one = 1; two = 2; no = .false.
  a = reshape([4, 1, 6, 6, 2, 1], [2, 3])
  cube = reshape([(i, i = 1, 8)], [2, 2, 2])
  if (sum(a) /= 20 .or. product(a) /= 288 .or. sum(a, a > 3) /= 16 .or. sum(a, no) /= 0) error stop 1
  if (any(sum(a, 1) /= [5, 12, 3]) .or. any(sum(a, 2) /= [12, 8])) error stop 2
  if (any(sum(a, one) /= [5, 12, 3]) .or. any(sum(a, two, a < 6) /= [6, 2])) error stop 3
  if (any(sum(cube, two) /= reshape([4, 6, 12, 14], [2, 2])) .or. sum(a(1, :), one) /= 12) error stop 4
  if (maxval(a) /= 6 .or. minval(a, a > 1) /= 2 .or. any(maxval(a, 2, a < 6) /= [4, 1])) error stop 5
  if (maxval(a, no) >= -huge(1) + 1 .or. minval(a(:, 1:0)) /= huge(1)) error stop 6
  if (iall(a, a > 3) /= 4 .or. iany(a) /= 7 .or. any(iparity(a, 1) /= [5, 0, 3])) error stop 7
  if (count(a > 1) /= 4 .or. any(count(a > 1, 2) /= [3, 1]) .or. parity(a > 1) .or. .not. all(a > 0)) error stop 8
  if (any(all(a > 1, two) .neqv. [.true., .false.]) .or. any(any(a > 5, 1) .neqv. [no, .true., no])) error stop 9

  if (any(maxloc(a) /= [1, 2]) .or. any(maxloc(a, back=.true.) /= [2, 2]) .or. any(minloc(a, no) /= 0)) error stop 10
  if (any(minloc(a, 2) /= [3, 1]) .or. any(minloc(a, two, back=.not. no) /= [3, 3])) error stop 11
  if (any(maxloc(a, 1, a < 5) /= [1, 0, 1]) .or. maxloc([-huge(1) - one], 1) /= 1) error stop 12
  if (any(findloc(a, 1) /= [2, 1]) .or. any(findloc(a, 1, back=.true.) /= [2, 3])) error stop 13
  if (any(findloc(a, 6, 1) /= [0, 1, 0]) .or. any(findloc(a, 9) /= 0) .or. findloc(a(1, :) > 4, .true., 1) /= 2) error stop 14
  if (total(a) /= 20 .or. total(a, a > 4) /= 12) error stop 15

  nan = ieee_value(nan, ieee_quiet_nan)
  x = [nan, 2.0, nan, -1.0]
  if (maxval(x) /= 2 .or. minval(x) /= -1 .or. maxloc(x, 1) /= 2 .or. minloc(x, 1) /= 4) error stop 16
  if (.not. ieee_is_nan(maxval(x(1:3:2))) .or. maxloc(x(1:3:2), 1) /= 1 .or. maxval(x, no) /= -huge(x)) error stop 17
  x = ieee_value(nan, ieee_negative_inf)
  if (maxval(x) /= x(1) .or. maxloc(x, 1) /= 1) error stop 18

  x = [3, 0, 4, 12]
  if (abs(norm2(x) - 13) > 1e-5 .or. abs(norm2(x*1e30)/13e30 - 1) > 1e-6) error stop 19
  if (abs(norm2(x*1d-200)/13d-200 - 1) > 1d-14 .or. abs(norm2(x*1d200)/13d200 - 1) > 1d-14) error stop 20
  if (any(abs(norm2(reshape(x, [2, 2]), 2) - [5, 12]) > 1e-5) .or. norm2(x*0d0) /= 0) error stop 21

  if (reduce(a, append) /= 416621 .or. any(reduce(a, append, 2) /= [462, 161])) error stop 22
  if (any(reduce(a, append, 1, a < 5, identity=-1) /= [41, -1, 21])) error stop 23
contains
  integer function total(array, mask)
    integer, intent(in) :: array(:, :)
    logical, intent(in), optional :: mask(:, :)
    total = sum(array, mask=mask)
  end function

  pure integer function append(number, digit)
    integer, intent(in) :: number, digit
    append = 10*number + digit
  end function
end program
