subroutine double_all(buffer, count) bind(c)
  integer :: count, buffer(count)
  buffer = 2 * buffer
end subroutine

subroutine as_structures(buffer, count)
  integer :: count, buffer(count)
  buffer = 2 * buffer
end subroutine
