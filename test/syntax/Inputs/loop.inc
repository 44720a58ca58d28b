do i = 1, 3
  end = end + i
end do
