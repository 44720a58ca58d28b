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
