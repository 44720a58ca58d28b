! The source of v1_base.mod, v1_library.mod and v1_library-middle.mod, which were compiled with -fopenmp.
module v1_base
  use, intrinsic :: iso_fortran_env, only: int64, wp => real64
  implicit none
  character(*), parameter :: greeting = 'it''s "v1" ! & ' // achar(9)
  integer(int64), parameter :: mask = int(z'7fffffffff', int64), squares(0:3) = [0, 1, 2, 3]**2
  complex(wp), parameter :: unit = (0.0_wp, 1.0_wp)
  enum, bind(c)
    enumerator :: red = 2, green
  end enum
  type, abstract :: figure
    character(:), allocatable :: name
  contains
    procedure(measure), deferred :: area
  end type
  abstract interface
    pure real(wp) function measure(self)
      import :: figure, wp
      class(figure), intent(in) :: self
    end function
  end interface
end module

module v1_library
  use v1_base
  use, intrinsic :: iso_c_binding, only: c_int, c_ptr, c_null_ptr
  implicit none (type, external)
  private
  public :: square, grid, text, handle, origin, operator(.twice.), assignment(=), write(formatted)
  public :: padded, rank_of, first_word, absolute, action, finalized, second, overlay, settings, level, calls
  public :: longest, add, add_twice, wp, green

  integer, parameter :: margin = 2
  type, extends(figure) :: square
    real(wp) :: side = 1
    integer, private :: secret = 7
    procedure(measure), pointer, nopass :: other => null()
  contains
    procedure :: area
    procedure, private, pass(right) :: scaled
    generic :: operator(*) => scaled
    procedure, non_overridable :: reveal
    final :: finish
  end type
  type :: grid(k, n)
    integer, kind :: k = 4
    integer, len :: n
    integer(k) :: cells(n)
  end type
  type :: text
    sequence
    character(4) :: letters
  end type
  type, bind(c) :: handle
    type(c_ptr) :: address = c_null_ptr
    integer(c_int) :: size(margin) = 3
  end type
  type(text), parameter :: origin = text('zero')

  integer, protected :: finalized = 0
  procedure(measure), pointer :: action => null()
  integer :: first, second, overlay(2), level, calls
  common /v1_pair/ first, second
  equivalence (overlay, first)
  namelist /settings/ level
  !$omp threadprivate(calls)
  !$omp declare reduction(longest: integer: omp_out = max(omp_out, omp_in)) initializer(omp_priv = 0)

  interface square
    module procedure square_of
  end interface
  interface operator(.twice.)
    module procedure twice
  end interface
  generic :: assignment(=) => text_from
  generic :: write(formatted) => write_text
  interface
    integer(c_int) function absolute(n) bind(c, name='abs')
      import
      integer(c_int), value :: n
    end function
    module integer function rank_of(anything)
      class(*), intent(in) :: anything(..)
    end function
  end interface
contains
  pure real(wp) function area(self)
    class(square), intent(in) :: self
    area = self%side**2
  end function
  real(wp) function scaled(left, right)
    integer, intent(in) :: left
    class(square), intent(in) :: right
    scaled = left * right%side
  end function
  integer function reveal(self)
    class(square), intent(in) :: self
    reveal = self%secret
  end function
  subroutine finish(self)
    type(square), intent(inout) :: self
    finalized = nint(self%side)
  end subroutine
  function square_of(side) result(new)
    integer, intent(in) :: side
    class(figure), allocatable :: new
    allocate (square :: new)
    new%name = repeat('s', side)
  end function
  elemental integer function twice(n)
    integer, intent(in) :: n
    twice = 2 * n
  end function
  subroutine text_from(to, n)
    type(text), intent(out) :: to
    integer, intent(in) :: n
    write (to%letters, '(i4)') n
  end subroutine
  subroutine write_text(self, unit, style, widths, status, message)
    type(text), intent(in) :: self
    integer, intent(in) :: unit, widths(:)
    character(*), intent(in) :: style
    integer, intent(out) :: status
    character(*), intent(inout) :: message
    write (unit, '(3a)', iostat=status) '<', self%letters, '>'
  end subroutine
  pure integer function width(word)
    character(*), intent(in) :: word
    width = len_trim(word) + margin
  end function
  function padded(word, count, fill)
    character(*), intent(in) :: word
    integer, value :: count
    character, optional, intent(in) :: fill
    character(width(word)) :: padded(count)
    padded = word
    if (present(fill)) padded = trim(word) // repeat(fill, margin)
  end function
  integer function first_word(buffer)
    !dir$ ignore_tkr buffer
    integer :: buffer(*)
    first_word = buffer(1)
  end function
  subroutine add(n, *)
    integer :: n
    level = level + n
    return 1
  entry add_twice(n)
    level = level + 2 * n
  end subroutine
end module

submodule (v1_library) middle
  integer, parameter :: offset = 10 * margin
end submodule
