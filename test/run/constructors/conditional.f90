! RUN: %run_program
program conditional
  implicit none
  type box
    integer, allocatable :: content(:)
  end type
  integer :: n, v(3)
  integer, allocatable :: list(:)
  character(:), allocatable :: word
  type(box) :: b
  v = [1, 2, 3]
  do n = 0, 2
    if ((n == 0 ? -1 : n == 1 ? 10 : 6 / n) /= v(1) * merge(-1, merge(10, 3, n == 1), n == 0)) error stop 1
    list = (n > 0 ? v(:n) : -v)
    if (size(list) /= merge(n, 3, n > 0) .or. list(1) /= merge(1, -1, n > 0)) error stop 2
    word = (n > 1 ? 'long' : 'a') // '.'
    if (len(word) /= merge(5, 2, n > 1)) error stop 3
    b = (n > 0 ? box([b%content, n]) : box([0]))
  end do
  if (any(b%content /= [0, 1, 2])) error stop 4
  if ((n > 0 ? .false. : fails())) error stop 5
contains
  logical function fails()
    error stop 6
  end function
end program
