! RUN: %run_program
! The functions that rearrange arrays, alone, nested and assigned to their own arguments.
program rearrangement
  implicit none
  type :: list
    integer, allocatable :: items(:)
  end type
  integer :: v(5), a(2, 3), square(2, 2), i
  integer, volatile :: one, two
  character(2) :: words(3)
  type(list) :: lists(3)
  real :: x

  one = 1; two = 2
  v = [(i, i = 1, 5)]
  a = reshape([(i, i = 1, 6)], [2, 3])
  if (any(cshift(v, 2) /= [3, 4, 5, 1, 2]) .or. any(cshift(v, -6*one) /= [5, 1, 2, 3, 4])) error stop 1
  if (any([cshift(a, [1, -1], 2)] /= [3, 6, 5, 2, 1, 4]) .or. any([cshift(a, 1, two)] /= [3, 4, 5, 6, 1, 2])) error stop 2
  if (size(cshift(v(1:one - 1), 3)) /= 0 .or. any([cshift(a, [0, 1, 0], one)] /= [1, 2, 4, 3, 5, 6])) error stop 3
  if (any(eoshift(v, 2) /= [3, 4, 5, 0, 0]) .or. any(eoshift(v, -one, 9) /= [9, 1, 2, 3, 4])) error stop 4
  if (any([eoshift(a, [1, -2], [7, 8], 2)] /= [3, 8, 5, 8, 7, 2]) .or. any(eoshift(v, huge(1)) /= 0)) error stop 5
  if (any([shifted(a)] /= [2, 0, 4, 0, 6, 0]) .or. any([shifted(a, 9, 2)] /= [3, 4, 5, 6, 9, 9])) error stop 6
  v = cshift(v, -1)
  if (any(v /= [5, 1, 2, 3, 4])) error stop 7
  square = a(:, 1:2)
  square = transpose(square)
  if (any([square] /= [1, 3, 2, 4]) .or. any([transpose(a + 1)] /= [2, 4, 6, 3, 5, 7])) error stop 8

  if (any([spread(v(1:2), 1, 2)] /= [5, 5, 1, 1]) .or. any([spread(v(1:2), two, 2)] /= [5, 1, 5, 1])) error stop 9
  if (any(spread(two, 1, 3) /= 2) .or. any(shape(spread(a, two, -one)) /= [2, 0, 3])) error stop 10
  if (any([reshape(a, [3, 2], order=[two, one])] /= [1, 3, 5, 2, 4, 6])) error stop 11
  if (any([reshape(v(1:3), [2, 4], pad=a(:, 1))] /= [5, 1, 2, 1, 2, 1, 2, 1])) error stop 12
  if (any(reshape(transpose(a), [4*one]) /= [1, 3, 5, 2])) error stop 13

  if (any(pack(a, a > 3) /= [4, 5, 6]) .or. any(pack(a, a > 4, v) /= [5, 6, 2, 3, 4])) error stop 14
  if (size(pack(a, one > two)) /= 0 .or. size(pack(a, .true.)) /= 6) error stop 15
  if (any([unpack(v, a > 4, 0)] /= [0, 0, 0, 0, 5, 1]) .or. any([unpack(v, a < 3, -a)] /= [5, 1, -3, -4, -5, -6])) error stop 16

  words = ['ab', 'cd', 'ef']
  if (any(eoshift(words, 1) /= ['cd', 'ef', '  ']) .or. any(pack(words, words > 'b') /= ['cd', 'ef'])) error stop 17
  if (transfer(words, repeat(' ', 5)) /= 'abcde' .or. any(transfer(words, 'xyz', two) /= ['abc', 'def'])) error stop 18
  if (size(transfer(words, v)) /= 2 .or. transfer(transfer(words(2), 1_2), 'xx') /= 'cd') error stop 19
  x = one
  if (transfer(x, i) /= int(z'3f800000') .or. transfer(transfer(two, .true.), i) /= 2) error stop 20
  if (transfer([x, 2*x], (0.0, 0.0)) /= (1, 2)) error stop 21

  lists = [list([1]), list([2, 2]), list([3, 3, 3])]
  lists = cshift(lists, 1)
  lists(2:3) = pack(lists, [.true., .false., .true.])
  if (any([(size(lists(i)%items), i = 1, 3)] /= [2, 2, 1]) .or. lists(3)%items(1) /= 1) error stop 22
contains
  function shifted(array, boundary, dim)
    integer, intent(in) :: array(:, :)
    integer, intent(in), optional :: boundary, dim
    integer :: shifted(size(array, 1), size(array, 2))
    shifted = eoshift(array, 1, boundary, dim)
  end function
end program
