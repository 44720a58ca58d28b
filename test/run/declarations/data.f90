! RUN: %run_program
block data
  integer :: table(2, 3)
  common /tables/ flag, table
  logical :: flag
  data ((table(i, j), j = 1, 3), i = 1, 2) /1, 2, 3, 4, 5, 6/, flag /.true./
end block data

program data_statements
  implicit none
  type :: point
    integer :: id
    character(3) :: tag
    real :: at(2)
  end type
  integer, parameter :: n = 3
  integer :: i, j, table(2, 3), triangle(3, 3), strided(6), old /7/, bits, letters, overlay(2)
  integer(8) :: wide
  logical :: flag
  character(6) :: word
  complex :: z
  type(point) :: points(2)
  integer, target, save :: goal = 5
  integer, pointer :: aimed, nowhere
  common /tables/ flag, table
  equivalence (wide, overlay)
  data ((triangle(i, j), i = 1, j), j = 1, n) /n*1, 0*9, n*2/
  data strided(1:5:2), strided(6:2:-2) /1, 3, 5, 6, 4, 2/
  data word(1:2), word(3:) /'abc', 'd'/, z /(1, -2)/, bits /z'ff'/, letters /4habcd/
  data points%tag /'a', 'bcde'/, points(2)%at /1, 2/
  data aimed /goal/, nowhere /null()/, overlay /2*-1/

  if (.not. flag .or. any(table(2, :) /= [4, 5, 6])) error stop 1
  if (any(triangle(:, 3) /= 2) .or. any(triangle(:2, 2) /= 1)) error stop 2
  if (any(strided /= [1, 2, 3, 4, 5, 6]) .or. old /= 7) error stop 3
  if (word /= 'abd' .or. z /= (1, -2) .or. bits /= 255 .or. transfer(letters, 'wxyz') /= 'abcd') error stop 4
  if (points(1)%tag /= 'a' .or. points(2)%tag /= 'bcd' .or. points(2)%at(2) /= 2) error stop 5
  if (.not. associated(aimed, goal) .or. associated(nowhere) .or. wide /= -1) error stop 6
  if (counter() /= 1) error stop 7
  if (counter() /= 2) error stop 8
contains
  integer function counter()
    integer :: calls, alias
    equivalence (calls, alias)
    data calls /0/
    alias = alias + 1
    counter = calls
  end function
end program
