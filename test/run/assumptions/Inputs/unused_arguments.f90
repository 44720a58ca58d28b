subroutine add_where(n, wanted, offset, x)
  logical :: wanted(n)
  real(8) :: offset, x(n)
  do i = 1, n
    if (wanted(i)) x(i) = x(i) + offset
  end do
end subroutine

subroutine add_to_assumed_shape(wanted, offsets, x)
  logical :: wanted(:)
  real(8) :: offsets(:), x(:)
  do i = 1, size(x)
    if (wanted(i)) x(i) = x(i) + offsets(i)
  end do
end subroutine

subroutine choose(is_wanted, value, x)
  logical :: is_wanted
  real(8) :: value, x
  if (is_wanted) x = value
end subroutine
