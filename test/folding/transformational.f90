! RUN: %run_program -I %S/Inputs
program transformational
  implicit none
  type pair
    integer(2) :: low, high
  end type
  integer :: n
  integer, parameter :: m(2, 3) = reshape([1, 4, 2, 5, 3, 5], [2, 3]), none(0) = 0
  type(pair), parameter :: halves = transfer([1_2, 2_2], pair(0, 0))
  logical, parameter :: checks(*) = [logical :: &
    sum(m) == 20, sum(m, 1) == [5, 7, 8], sum(m, m > 3) == 14, product(m, dim=2) == [6, 100], sum(none) == 0, &
    maxval(m) == 5, minval(m, 2, m > 1) == [2, 4], minval(none) == huge(0), maxval(['ab', 'b ']) == 'b', &
    maxloc(m) == [2, 2], maxloc(m, back=.true.) == [2, 3], minloc(m, 1, m > 3) == 2, maxloc(none) == 0, &
    findloc(m, 5) == [2, 2], findloc(m, 5.0, 2, back=.true.) == [0, 3], findloc(['a ', 'bb'], 'a', 1) == 1, &
    all(m > 0), any(m == 3, 1) .eqv. [.false., .false., .true.], count(m == 5) == 2, .not. parity(m == 5), &
    iall([7, 6]) == 6, iany([1, 4]) == 5, iparity([3, 1]) == 2, norm2([3.0, 4.0] * 2.0**100) == 5 * 2.0**100, &
    dot_product([1, 2], [3.0, 4.0]) == 11, dot_product([(0, 1)], [(0, 1)]) == 1, dot_product([.true.], [.true.]), &
    matmul(m, [1, 0, 1]) == [4, 9], matmul([1, 1], m) == [5, 7, 8], [matmul(m, transpose(m))] == [14, 29, 29, 66], &
    cshift([1, 2, 3], -1) == [3, 1, 2], [cshift(m, [1, 2], 2)] == [2, 5, 3, 4, 1, 5], &
    eoshift([1, 2, 3], 2) == [3, 0, 0], [eoshift(m, -1, [7, 8, 9])] == [7, 1, 8, 2, 9, 3], &
    eoshift(['a', 'b'], 1) == ['b', ' '], pack(m, m > 3) == [4, 5, 5], pack([1, 2], [.false., .true.], [7, 8]) == [2, 8], &
    unpack([1, 2], [.true., .false., .true.], 0) == [1, 0, 2], [spread([1, 2], 1, 2)] == [1, 1, 2, 2], &
    shape(spread(m, 3, 0)) == [2, 3, 0], [reshape([1, 2, 3], [2, 3], [8, 9], [2, 1])] == [1, 8, 2, 9, 3, 8], &
    transfer(1.0, 0) == int(z'3f800000'), transfer('abcd', ['xx']) == ['ab', 'cd'], size(transfer(0_8, 0_2, 3)) == 3, &
    halves%high == 2, transfer(halves, [0_2]) == [1, 2], transfer(transfer(5, .true.), 0) == 5]
  include 'report.inc'
end program
