! RUN: %run_program
program arrays
  implicit none
  type box
    integer, allocatable :: content(:)
  end type
  integer :: i, j, n, calls, m(2, 2)
  integer, allocatable :: list(:)
  character(:), allocatable :: word, words(:)
  type(box), allocatable :: boxes(:)
  n = 3
  i = -5
  m = reshape([n, 2, 1, 0], [2, 2])
  list = [0, m, (i * n, i = n, 1, -1), m(2, :)]
  if (any(list /= [0, 3, 2, 1, 0, 9, 6, 3, 2, 0]) .or. i /= -5) error stop 1
  if (any([((i * j, j = 1, i), i = 1, n)] /= [1, 2, 4, 3, 6, 9])) error stop 2
  if (size([(i, i = n, 1), list(2:1)]) /= 0 .or. any([real :: n, 0.5d0] /= [3.0, 0.5])) error stop 3
  list = [list(2:3), list(1)]
  if (any(list /= [3, 2, 0])) error stop 4

  ! Each function is called once, though only its result tells the size.
  calls = 0
  list = [(upto(i), i = 0, 100 * n)]
  if (calls /= 301 .or. size(list) /= 45150 .or. list(45150) /= 300) error stop 5

  word = 'abc'
  words = [word // 'd', 'wxyz']
  if (len(words) /= 4 .or. any(words /= ['abcd', 'wxyz'])) error stop 6
  words = [character(n - 1) :: word, 'z', words]
  if (len(words) /= 2 .or. any(words /= ['ab', 'z ', 'ab', 'wx'])) error stop 7
  words = [(word(i:i + 1), i = 1, 2)]
  if (len(words) /= 2 .or. any(words /= ['ab', 'bc']) .or. len([word]) /= 3) error stop 8
  if (len([(word, i = 1, n - 3)]) /= 3) error stop 9

  boxes = [(box(upto(i)), i = 1, n)]
  boxes = [boxes, box([7]), box()]
  boxes(1)%content = -1
  if (size(boxes) /= 5 .or. any(boxes(3)%content /= [1, 2, 3]) .or. allocated(boxes(5)%content)) error stop 10
contains
  function upto(last) result(values)
    integer, intent(in) :: last
    integer, allocatable :: values(:)
    integer :: k
    calls = calls + 1
    values = [(k, k = 1, last)]
  end function
end program
