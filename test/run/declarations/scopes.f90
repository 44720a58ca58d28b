! RUN: %run_program
module shapes
  implicit none
  type :: box
    integer :: side
    procedure(scaled), pointer, pass(self) :: apply => scaled
  end type
  interface box
    module procedure cube_root
  end interface
  interface size
    module procedure box_size
  end interface
contains
  ! The length uses a function that comes later.
  function stars(b)
    type(box), intent(in) :: b
    character(size(b)) :: stars
    stars = repeat('*', 20)
  end function
  pure integer function box_size(b)
    type(box), intent(in) :: b
    box_size = b%side
  end function
  type(box) function cube_root(volume)
    real, intent(in) :: volume
    cube_root = box(nint(volume**(1. / 3)))
  end function
  integer function scaled(factor, self)
    integer, intent(in) :: factor
    class(box), intent(in) :: self
    scaled = factor * self%side
  end function
end module

program scopes
  use shapes
  type(box) :: b
  real :: row(2)
  enum, bind(c)
    enumerator :: none, five = 5, six
  end enum
  half(k) = k / 2.

  b = box(27.)
  if (stars(b) /= '***' .or. b%apply(2) /= 6 .or. size(row) /= 2) error stop 1
  if (half(3) /= 1.5 .or. none /= 0 .or. six /= 6) error stop 2
  ! The host declares the variable only by using it.
  length = 4
  if (len(blanks()) /= 4) error stop 3
  call late_types(row, 2_8)
  if (row(2) /= 2) error stop 4
  if (echo('abc') /= 'abcabc') error stop 5
  if (size(square(3)) /= 3) error stop 6
contains
  function blanks()
    character(length) :: blanks
    blanks = ''
  end function
  character(2 * len(text)) function echo(text)
    character(*) :: text
    echo = text // text
  end function
  function square(n) result(rows)
    character(n) :: rows
    dimension rows(len(rows))
    rows = ''
  end function
end program

subroutine late_types(values, count)
  real :: copy(size(values))
  real :: values(count)
  integer(8) :: count
  values = size(copy)
end subroutine
