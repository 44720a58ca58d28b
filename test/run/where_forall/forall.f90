! RUN: %run_program
module rows
  implicit none
  type row
    integer, allocatable :: values(:)
    integer, pointer :: link => null()
  end type
  type pair
    integer :: values(2)
  end type
  interface assignment(=)
    module procedure reversed
  end interface
contains
  pure subroutine reversed(to, from)
    integer, intent(out) :: to(:)
    type(pair), intent(in) :: from(:)
    to = from(size(from):1:-1)%values(1)
  end subroutine
end module

program concurrent_assignment
  use rows
  implicit none
  integer :: i, j, n, a(5), m(3, 3)
  integer, target :: aims(3) = [1, 2, 3]
  character(4) :: text, words(2)
  type(row) :: r(3)
  type(pair) :: p(2, 2)
  n = 5
  i = -1
  a = [1, 2, 4, 8, 16]
  forall (i = 2:n - 1) a(i) = a(i - 1) + a(i + 1)
  if (any(a /= [1, 5, 10, 20, 16]) .or. i /= -1) error stop 1
  forall (i = n:2:-1, a(i - 1) > 4) a(i) = -a(i - 1)
  if (any(a /= [1, 5, -5, -10, -20])) error stop 2
  a = [2, 3, 4, 5, 1]
  forall (i = 1:n) a(a(i)) = i
  if (any(a /= [5, 1, 2, 3, 4])) error stop 3
  forall (i = 1:a(1)) a(i) = 1
  if (any(a /= 1)) error stop 4

  m = reshape([(i, i = 1, 9)], [3, 3])
  forall (i = 1:3, j = 1:3) m(i, j) = m(j, i)
  if (any([m] /= [1, 4, 7, 2, 5, 8, 3, 6, 9])) error stop 5
  forall (i = 1:3) m(:i, i) = m(i, :i)
  if (any([m] /= [1, 4, 7, 4, 5, 8, 7, 8, 9])) error stop 6
  forall (i = 1:3, m(i, i) > 1)
    m(i, i) = 0
    forall (j = 1:i - 1) m(i, j) = m(j, i) + m(i, i) + 1
    where (m(i, :) > 7)
      m(i, :) = -1
    elsewhere (m(i, :) == 0)
      m(i, :) = m(4 - i, 1)
    end where
  end forall
  if (any([m] /= [1, 5, -1, 4, 5, -1, 7, -1, 1])) error stop 7

  text = 'abcd'
  words = ['ab', 'cd']
  forall (i = 1:4) text(i:i) = text(5 - i:5 - i)
  forall (i = 1:2) words(i)(i:) = words(3 - i)(:i)
  if (text /= 'dcba' .or. any(words /= ['c   ', 'cab '])) error stop 8

  do i = 1, 3
    r(i) = row([(j, j = 1, i)], aims(i))
  end do
  forall (i = 1:3) r(i)%link => r(4 - i)%link
  forall (i = 1:3) r(i)%values = r(4 - i)%values
  if (r(1)%link /= 3 .or. r(3)%link /= 1 .or. size(r(1)%values) /= 3 .or. size(r(3)%values) /= 1) error stop 9
  forall (i = 1:2) r(i) = r(3 - i)
  if (size(r(1)%values) /= 2 .or. r(2)%link /= 3) error stop 10

  p = reshape([(pair([i, 0]), i = 1, 4)], [2, 2])
  forall (i = 1:2) p(:, i)%values(1) = p(:, 3 - i)
  if (any([p%values(1)] /= [4, 3, 2, 1])) error stop 11
end program
