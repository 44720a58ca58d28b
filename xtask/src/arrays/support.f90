module support
  implicit none
  type cell
    integer(2) :: padding
    integer :: x, y
  end type
  ! Zero, as no compiler can know.
  integer, volatile :: unknown = 0
contains
  subroutine show(seed, statement, values)
    integer, intent(in) :: seed, statement, values(..)
    write (*, '(i0, 1x, i0, ":", *(1x, i0))', advance='no') seed, statement, shape(values)
    select rank (values)
    rank (1)
      print '(*(1x, i0))', values
    rank (2)
      print '(*(1x, i0))', values
    rank (3)
      print '(*(1x, i0))', values
    end select
  end subroutine

  subroutine fill(values, count, seed)
    integer, intent(in) :: count, seed
    integer, intent(out) :: values(count)
    integer :: i
    do i = 1, count
      values(i) = mod(seed + i * (7 + i * (3 + i)), 23) - 9
    end do
  end subroutine

  elemental integer function blend(a, b)
    integer, intent(in) :: a, b
    blend = merge(a, -b, a > b)
  end function

  pure function reversed(values)
    integer, intent(in) :: values(:)
    integer :: reversed(size(values))
    integer :: i
    do i = 1, size(values)
      reversed(i) = values(size(values) + 1 - i)
    end do
  end function

  pure function flipped(values)
    integer, intent(in) :: values(0:, :)
    integer, allocatable :: flipped(:, :)
    flipped = values(size(values, 1) - 1:0:-1, :)
  end function

  subroutine rotate(values, count)
    integer, intent(in) :: count
    integer, intent(inout) :: values(count)
    values = cshift(values, 1)
  end subroutine

  elemental subroutine replace(value, by)
    integer, intent(inout) :: value
    integer, intent(in) :: by
    value = mod(value + by, 97)
  end subroutine
end module
