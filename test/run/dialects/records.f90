! STRUCTURE, UNION, MAP and RECORD need no option.
! RUN: %run_program
module shapes
  structure /cell/
    integer :: tag /7/
    integer(2) :: %fill
    union
      map
        real :: value
        integer(2) :: low, high
      end map
      map
        integer :: bits
        character(4) :: text
      end map
    end union
    structure /corner/ corners(2)
      integer :: weights(2, 2) /1, 2.5, 2*3/
    end structure
  end structure
end module

program records
  use shapes
  implicit none
  record /cell/ grid(100), copy
  integer :: i, total

  if (sizeof(copy) /= 48 .or. loc(copy.value) - loc(copy) /= 8 .or. loc(copy.bits) /= loc(copy.value)) error stop 1
  if (copy.tag /= 7 .or. any(copy.corners(2).weights /= reshape([1, 2, 3, 3], [2, 2]))) error stop 2

  total = 0
  do i = 1, size(grid)
    grid(i).value = 1.0
    grid(i).bits = grid(i).bits + 2**23
    total = total + nint(grid(i).value)
  end do
  if (total /= 200) error stop 3

  grid(3).text = 'abcd'
  copy = grid(3)
  if (copy.low /= transfer('ab', 0_2) .or. copy%high <> transfer('cd', 0_2)) error stop 4

  ! Each procedure sees one type, and both are inlined.
  do i = 1, size(grid)
    call set_bits(grid(i).bits, 0)
    call set_value(grid(i).value, 2.0)
    call get_bits(grid(i).bits, total)
    if (total /= transfer(2.0, 0)) error stop 5
  end do

  ! The two sides overlap.
  grid.bits = [(transfer(real(i), 0), i = 1, size(grid))]
  grid(size(grid):1:-1).bits = nint(grid.value)
  if (any(grid.bits /= [(i, i = size(grid), 1, -1)])) error stop 6
contains
  subroutine set_bits(bits, to)
    integer :: bits, to
    bits = to
  end subroutine
  subroutine set_value(value, to)
    real :: value, to
    value = to
  end subroutine
  subroutine get_bits(bits, into)
    integer :: bits, into
    into = bits
  end subroutine
end program
