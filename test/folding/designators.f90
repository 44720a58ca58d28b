! RUN: %run_program -I %S/Inputs
program designators
  implicit none
  type point
    integer :: tag = 7
    real :: at(0:1) = 0.5
    character(3) :: name = 'x'
  end type
  type, extends(point) :: marked
    type(point) :: origin = point(tag=-1)
  end type
  integer :: n, i, j
  integer, parameter :: table(-1:1, 2) = reshape([1, 2, 3, 4, 5, 6], [3, 2]), filled(4) = 9
  integer, parameter :: triangle(*) = [((10 * i + j, j = 1, i), i = 1, 3)]
  integer, parameter :: long(*) = [(i, i = 1, 100000)]
  character(*), parameter :: word = 'folding', words(*) = [character(4) :: 'a', 'bcdefg']
  character(*), parameter :: hollerith = 5Hwords
  type(point), parameter :: points(*) = [point(1, [1, 2], 'first'), point(name='b')]
  type(marked), parameter :: mark = marked(tag=3)
  logical, parameter :: checks(*) = [logical :: &
    table(0, 2) == 5, table(:, 1) == [1, 2, 3], table(1:-1:-2, 2) == [6, 4], table([1, 1, -1], 1) == [3, 3, 1], &
    size(table(5:4, :)) == 0, filled(3) == 9, &
    lbound(table) == [-1, 1], ubound(table) == [1, 2], lbound(table(:, :)) == 1, lbound((table)) == 1, &
    triangle == [11, 21, 22, 31, 32, 33], [(table(i, 1), i = 1, -1, -1)] == [3, 2, 1], &
    [(sum([(j, j = 1, i)]), i = 0, 3)] == [0, 1, 3, 6], size([(i, i = 2, 1)]) == 0, long(99999) == 99999, &
    word(2:4) == 'old', word(6:) == 'ng', len(word(9:3)) == 0, words(:)(1:2) == ['a ', 'bc'], len(words) == 4, &
    [(word(i:i), i = 1, 2)] == ['f', 'o'], len(hollerith) == 8, hollerith == 'words', &
    points%tag == [1, 7], points(1)%at(1) == 2, points%at(0) == [1.0, 0.5], points(1)%name == 'fir', &
    points%name(1:1) == ['f', 'b'], lbound(points(2)%at) == 0, &
    mark%tag == 3, mark%point%name == 'x', mark%origin%tag == -1, mark%origin%at == 0.5]
  include 'report.inc'
end program
