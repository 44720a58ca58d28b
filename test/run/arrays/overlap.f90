! RUN: %run_program
! The value of an assignment is what it was before the variable changed, however the two overlap.
module table
  implicit none
  integer :: shared(4)
  type pair
    integer :: left, right
  end type
contains
  elemental integer function mirrored(i)
    integer, intent(in) :: i
    mirrored = shared(5 - i)
  end function
  subroutine shift(to, from)
    integer, target :: to(:), from(:)
    to = from
  end subroutine
end module

program overlap
  use table
  implicit none
  integer, target :: a(6)
  integer :: m(3, 3), i, j, e(4), f(3)
  integer, pointer :: p(:)
  character(3) :: s(3)
  type(pair) :: pairs(3)
  equivalence (e(2), f(1))

  call reset; a(2:) = a(:5); call expect([1, 1, 2, 3, 4, 5], 1)
  call reset; a(:5) = a(2:); call expect([2, 3, 4, 5, 6, 6], 2)
  call reset; a = a(6:1:-1); call expect([6, 5, 4, 3, 2, 1], 3)
  call reset; a = a + a(2); call expect([3, 4, 5, 6, 7, 8], 4)
  call reset; a(a(6:1:-1)) = a; call expect([6, 5, 4, 3, 2, 1], 5)
  call reset; p => a(1:5); a(2:) = p; call expect([1, 1, 2, 3, 4, 5], 6)
  call reset; call shift(a(2:), a(:5)); call expect([1, 1, 2, 3, 4, 5], 7)
  call reset; a = cshift(a, -1) + a; call expect([7, 3, 5, 7, 9, 11], 8)
  call reset
  associate (head => a(:5))
    a(2:) = head
  end associate
  call expect([1, 1, 2, 3, 4, 5], 9)
  call reset; i = 4; a(i:3) = a(7:i); call expect([1, 2, 3, 4, 5, 6], 10)

  m = reshape([(i, i=1, 9)], [3, 3])
  m = transpose(m)
  if (any(m(:, 1) /= [1, 4, 7])) error stop 11
  i = 2; j = 1
  m(:, i) = m(j, :)
  if (any(m(:, 2) /= [1, 2, 3])) error stop 12
  shared = [1, 2, 3, 4]
  shared = mirrored([1, 2, 3, 4])
  if (any(shared /= [4, 3, 2, 1])) error stop 13
  e = [1, 2, 3, 4]
  f = e(:3)
  if (any(e /= [1, 1, 2, 3])) error stop 14
  s = ['abc', 'def', 'ghi']
  s = s(1) (2:2)//s(:) (1:2)
  if (any(s /= ['bab', 'bde', 'bgh'])) error stop 15
  pairs = [pair(1, 2), pair(3, 4), pair(5, 6)]
  pairs%left = pairs(3:1:-1)%right
  pairs(2) = pair(pairs(2)%right + 1, pairs(2)%left)
  if (any(pairs%left /= [6, 5, 2]) .or. any(pairs%right /= [2, 4, 6])) error stop 16
contains
  subroutine reset
    a = [1, 2, 3, 4, 5, 6]
  end subroutine
  subroutine expect(values, code)
    integer, intent(in) :: values(:), code
    if (any(a /= values)) error stop code
  end subroutine
end program
