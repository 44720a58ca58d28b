! TYPEOF and CLASSOF take the declared type and the parameters of an entity, and RANK gives a number of dimensions.
! RUN: %run_program
module shapes
  implicit none
  type shape
    integer :: sides = 0
  end type
  type, extends(shape) :: square
    real :: width = 1
  end type
  type row(n)
    integer, len :: n
    integer :: cells(n)
  end type
contains
  subroutine copies(figure, text, line, grid)
    class(shape), intent(in) :: figure
    character(*), intent(in) :: text
    type(row(*)), intent(in) :: line
    real(8), rank(2), intent(in) :: grid
    typeof(figure) :: plain
    classof(figure), allocatable :: whole
    typeof(text) :: words(2)
    typeof(line) :: other
    typeof(grid), rank(rank(grid) + 1), allocatable :: layers
    typeof(grid), rank(0) :: total
    whole = figure
    if (same_type_as(plain, whole) .or. .not. same_type_as(whole, square())) error stop 1
    if (len(words) /= 5 .or. other%n /= 3 .or. size(other%cells) /= 3) error stop 2
    layers = spread(grid, 3, 2)
    total = sum(layers)
    if (kind(total) /= 8 .or. total /= 12 .or. any(lbound(grid) /= 1)) error stop 3
  end subroutine
end module

use shapes
type(row(3)) :: line
real(8) :: grid(0:1, 3) = 1
call copies(square(4, 2.0), 'words', line, grid)
end
