! RUN: %run_program
module grids
  implicit none
  type :: grid(k, rows, columns)
    integer, kind :: k = 4
    integer, len :: rows, columns = 2
    ! A default value for a component of this size is an extension.
    real(k) :: cells(0:rows - 1, columns) = 1
    integer :: edits = 0
  contains
    procedure :: total
  end type
  type, extends(grid) :: named_grid(letters)
    integer, len :: letters
    character(letters) :: name
    character(letters), allocatable :: aliases(:)
  end type
  type :: pair(n)
    integer, len :: n
    type(grid(4, n, n + 1)) :: halves(2)
  end type
  type :: holder
    type(grid(rows=3)) :: content
  end type
  type(grid(rows=2)) :: shared
contains
  real function total(self)
    class(grid(4, *, *)), intent(in) :: self
    total = sum(self%cells) + 100*self%rows
  end function
  subroutine reset(item)
    class(grid(4, *, *)), intent(out) :: item
  end subroutine
  function filled(n, value)
    integer, intent(in) :: n
    real, intent(in) :: value
    type(grid(4, n, n)) :: filled
    filled%cells = filled%cells*value
  end function
  integer function size_of_automatic(n)
    integer, intent(in) :: n
    type(pair(n)) :: local(2)
    size_of_automatic = size(local(2)%halves(2)%cells) + 100*local(1)%halves(1)%columns
  end function
end module

program length_parameters
  use grids
  implicit none
  type(named_grid(4, 1, 3, 5)) :: named
  type(holder) :: first, second
  type(grid(4, :, :)), allocatable :: grown, row(:)
  class(grid(4, :, :)), allocatable :: any_grid, twin
  character(12) :: line
  if (shared%total() /= 204 .or. lbound(shared%cells, 1) /= 0) error stop 1
  shared%cells = 2
  if (shared%total() /= 208) error stop 2
  named%name = 'north-west'
  named%aliases = ['n']
  if (named%name /= 'north' .or. len(named%aliases) /= 5 .or. named%total() /= 103) error stop 3
  first%content%cells = 5
  second = first
  first%content%cells = 0
  if (second%content%total() /= 330) error stop 4
  grown = filled(3, 2.0)
  if (grown%columns /= 3 .or. grown%total() /= 318) error stop 5
  grown = grid(4, 1, 2)(reshape([7.0, 8.0], [1, 2]), 3)
  if (grown%total() /= 115 .or. grown%edits /= 3) error stop 6
  call reset(grown)
  if (grown%total() /= 102 .or. grown%edits /= 0) error stop 7
  allocate (grid(4, 2, 5) :: row(3))
  if (row%columns /= 5 .or. row(3)%total() /= 210) error stop 8
  allocate (any_grid, source=named)
  allocate (twin, mold=any_grid)
  select type (twin)
  type is (named_grid(4, *, *, *))
    if (len(twin%name) /= 5 .or. twin%total() /= 103) error stop 9
  class default
    error stop 10
  end select
  if (size_of_automatic(2) /= 306) error stop 11
  write (line, '(2f4.1, i2)') grown
  if (line /= ' 1.0 1.0 0') error stop 12
end program
