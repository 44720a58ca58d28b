! RUN: %run_program
module results
  implicit none
  integer, target :: cells(4) = 0
  type :: bag
    integer, allocatable :: items(:)
  end type
  abstract interface
    real function curve(x)
      real, intent(in) :: x
    end function
  end interface
contains
  function framed(text, margin)
    character(*), intent(in) :: text
    integer, intent(in) :: margin
    character(len(text) + 2*margin) :: framed
    framed = repeat('*', margin)//text//repeat('*', margin)
  end function
  recursive function triangle(n) result(row)
    integer, intent(in) :: n
    integer :: row(0:n)
    row = 1
    if (n > 1) then
      associate (above => triangle(n - 1))
        row(1:n - 1) = above(:n - 1) + above(2:)
      end associate
    end if
  end function
  function evens(list)
    integer, intent(in) :: list(:)
    integer, allocatable :: evens(:)
    evens = pack(list, mod(list, 2) == 0)
  end function
  function cell(i)
    integer, intent(in) :: i
    integer, pointer :: cell
    cell => cells(i)
  end function
  elemental type(bag) function bag_of(n)
    integer, intent(in) :: n
    allocate (bag_of%items(n), source=n)
  end function
  elemental function doubled(text)
    character(*), intent(in) :: text
    character(2*len(text)) :: doubled
    doubled = text//text
  end function
  real function half(x)
    real, intent(in) :: x
    half = x/2
  end function
  function chosen(is_half)
    logical, intent(in) :: is_half
    procedure(curve), pointer :: chosen
    chosen => sqrt
    if (is_half) chosen => half
  end function
end module

program function_results
  use results
  implicit none
  type(bag) :: bags(2)
  procedure(curve), pointer :: f
  if (framed(framed('a', 1), 2) /= '***a***' .or. len(framed('', 3)) /= 6) error stop 1
  if (any(triangle(4) /= [1, 4, 6, 4, 1])) error stop 2
  if (sum(evens([1, 2, 3, 4])) /= 6 .or. size(evens([1])) /= 0) error stop 3
  cell(2) = 5
  cell(3) = cell(2) + 1
  if (any(cells /= [0, 5, 6, 0])) error stop 4
  bags = bag_of([1, 3])
  if (any(bags(2)%items /= [3, 3, 3])) error stop 5
  if (any(doubled(['ab', 'cd']) /= ['abab', 'cdcd']) .or. len(doubled(['abc'])) /= 6) error stop 6
  f => chosen(.false.)
  if (f(16.0) /= 4) error stop 7
  f => chosen(.true.)
  if (f(16.0) /= 8 .or. .not. associated(f, half)) error stop 8
end program
