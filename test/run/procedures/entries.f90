! RUN: %run_program
! The entries of a subprogram share its body, but each does only to its own arguments what their attributes ask.
! RUN: %rflang -S -emit-llvm %s -o - | FileCheck %s
! CHECK: call void @marker_(
! CHECK-NOT: call void @marker_(
module m
  implicit none
  type :: big
    integer :: values(500) = 7
  end type
  integer :: trace = 0
contains
  subroutine first(n, a)
    integer, intent(in) :: n
    integer, intent(inout) :: a(n)
    integer, allocatable, intent(out) :: list(:)
    type(big), intent(out) :: reset
    type(big), value :: copy
    character(*), intent(in) :: left, right
    character(3), value :: word
    real, value :: x
    integer, optional :: extra
    a = n
  entry second(a, n)
    a(1) = a(1) + 1
    go to 9
  entry third(list, reset)
    list = [inner()]
    go to 9
  entry fourth(left, copy, right, x, word, extra)
    word(1:1) = 'x'
    copy%values(500) = len(left) * 10 + len(right) + int(x)
    trace = copy%values(500)
    if (present(extra)) extra = copy%values(1)
9   call marker
  contains
    integer function inner()
      inner = reset%values(3)
    end function
  end subroutine

  function texts(n) result(r)
    integer, intent(in) :: n
    character(:), allocatable :: r, other
    r = repeat('a', n)
    return
  entry more_text() result(other)
    other = 'more'
  end function

  recursive integer function down(n) result(r)
    integer, intent(in) :: n
    real :: half
    r = 0
    if (n > 0) r = up(n - 1) + 1
    return
  entry up(n) result(r)
    r = 10 * down(n)
    return
  entry halved(n) result(half)
    half = n / 2.0
  end function
end module

subroutine marker
end subroutine

program main
  use m
  implicit none
  integer :: a(2), extra
  integer, allocatable :: list(:)
  type(big) :: b
  character(3) :: word = 'abc'

  call first(2, a)
  call second(a, 2)
  if (any(a /= [4, 2])) error stop 1
  list = [1, 2]
  b%values = 0
  call third(list, b)
  if (size(list) /= 1 .or. list(1) /= 7) error stop 2
  call fourth('ab', b, 'cde', 100.0, word, extra)
  if (trace /= 123 .or. extra /= 7 .or. b%values(500) /= 7 .or. word /= 'abc') error stop 3
  call fourth('a', b, '', 0.0, word)
  if (trace /= 10) error stop 4
  if (texts(2) // more_text() /= 'aamore') error stop 5
  if (down(2) /= 11 .or. halved(3) /= 1.5) error stop 6
end program
