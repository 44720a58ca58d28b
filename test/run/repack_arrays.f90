! With -frepack-arrays a procedure sees a contiguous copy, unless a program could tell.
! RUN: %rflang -frepack-arrays %s -o innermost && ./innermost innermost
! RUN: %rflang -O2 -frepack-arrays %s -o innermost && ./innermost innermost
! RUN: %rflang -O2 -frepack-arrays -frepack-arrays-contiguity=whole %s -o whole && ./whole whole
! RUN: %rflang -O2 -frepack-arrays -fno-repack-arrays %s -o none && ./none none
module m
  type cell
    character(:), allocatable :: name
  end type
contains
  logical function bump(a)
    integer :: a(0:, 2:)
    bump = is_contiguous(a)
    if (any(lbound(a) /= [0, 2])) error stop 1
    call inner
    if (a(0, 2) > 0) return
    error stop 2
  contains
    subroutine inner
      a = a + 100
    end subroutine
  end function

  logical function sees_gaps(a)
    integer, target :: a(:)
    sees_gaps = .not. is_contiguous(a)
  end function

  integer function total(a)
    integer, optional :: a(:)
    total = -1
    if (present(a)) total = sum(a)
  end function

  subroutine rename(cells, words)
    type(cell), intent(out) :: cells(:)
    character(*), intent(inout) :: words(:)
    cells(2)%name = words(2)
    words(1) = 'new'
  end subroutine
end module

use m
integer, parameter :: digits(6) = [1, 2, 3, 4, 5, 6]
integer, target :: a(4, 4), expected(4, 4)
type(cell) :: cells(3)
character(3) :: words(3) = ['one', 'two', 'six']
character(9) :: mode
call get_command_argument(1, mode)

a = reshape([(i, i = 1, 16)], [4, 4])
expected = a
if (bump(a(4:1:-2, :)) .neqv. mode /= 'none') error stop 3
expected(2:4:2, :) = expected(2:4:2, :) + 100
if (bump(a(:2, ::2)) .neqv. mode == 'whole') error stop 4
expected(:2, ::2) = expected(:2, ::2) + 100
if (any(a /= expected)) error stop 5
if (.not. sees_gaps(a(1, :))) error stop 6
if (total() /= -1 .or. total(digits(::2)) /= 9 .or. total(a(1, 2:1)) /= 0) error stop 7

cells = cell('old')
call rename(cells(::2), words(::2))
if (allocated(cells(1)%name) .or. cells(2)%name /= 'old' .or. cells(3)%name /= 'six') error stop 8
if (any(words /= ['new', 'two', 'six'])) error stop 9
end
