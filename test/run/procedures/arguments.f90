! RUN: %run_program
! Copy-in and copy-out, OPTIONAL, VALUE, assumed rank, and results whose size the caller works out.
module procedures
  implicit none
  type box
    integer, allocatable :: items(:)
  end type
contains
  subroutine double(x, n)
    integer :: n, x(n)
    x = 2*x
  end subroutine
  subroutine reverse(x)
    integer, contiguous :: x(:)
    x = x(size(x):1:-1)
  end subroutine
  integer function given(a, b, c)
    integer, optional :: a, b(*)
    character(*), optional :: c
    given = count([present(a), present(b), present(c)])
  end function
  integer function forwarded(a, b, c)
    integer, optional, value :: a
    integer, optional :: b(:)
    character(*), optional :: c
    forwarded = given(c=c, b=b, a=a)
  end function
  subroutine spoil(n, text, b)
    integer, value :: n
    character(3), value :: text
    type(box), value :: b
    n = 0; text = ''; b%items = 0
  end subroutine
  elemental integer function scaled(x, by)
    integer, intent(in) :: x
    integer, intent(in), optional :: by
    scaled = x
    if (present(by)) scaled = x*by
  end function
  function all_scaled(x, by)
    integer, intent(in) :: x(:)
    integer, intent(in), optional :: by(:)
    integer :: all_scaled(size(x))
    all_scaled = scaled(x, by)
  end function
  recursive function stairs(text, n) result(joined)
    character(*), intent(in) :: text
    integer, intent(in) :: n
    character(len(text)*n + n) :: joined
    joined = text//'/'
    if (n > 1) joined = stairs(text, n - 1)//text//'/'
  end function
  integer function weight(x)
    integer :: x(..)
    select rank (x)
    rank (0); weight = x
    rank (2); weight = sum(x) + lbound(x, 1)
    rank (*); weight = -x(1)
    rank default; weight = 100*rank(x)
    end select
  end function
  integer function unsized(x)
    integer :: x(*)
    unsized = weight(x)
  end function
end module

program arguments
  use procedures
  implicit none
  integer :: a(6) = [1, 2, 3, 4, 5, 6], m(0:1, 2) = 1, n = 5
  integer, allocatable :: unallocated(:)
  integer, pointer :: nowhere => null()
  character(3) :: text = 'abc'
  type(box) :: b

  call double(a(::2), 3)
  call reverse(a(2::2))
  if (any(a /= [2, 6, 6, 4, 10, 2])) error stop 1
  if (forwarded() /= 0 .or. forwarded(1, a(::3)) /= 2 .or. forwarded(c='') /= 1) error stop 2
  if (given(nowhere, unallocated) /= 0) error stop 3
  b = box([7])
  call spoil(n, text, b)
  if (n /= 5 .or. text /= 'abc' .or. b%items(1) /= 7) error stop 4
  if (any(all_scaled([1, 2]) /= [1, 2]) .or. any(all_scaled([1, 2], a(:2)) /= [2, 12])) error stop 5
  if (stairs('ab', 3) /= 'ab/ab/ab/' .or. len(stairs('ab', n)) /= 15) error stop 6
  if (any([weight(n), weight(m), weight(a), unsized(a)] /= [5, 5, 100, -2])) error stop 7
end program
