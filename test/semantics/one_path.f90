! RUN: %check_diagnostics %s -Wmaybe-uninitialized
subroutine counter(is_first, count)
  logical :: is_first
  !NOTE: only one way through this gives it one
  if (is_first) calls = 0
  !WARNING: 'calls' may be used before it is given a value [-Wmaybe-uninitialized]
  calls = calls + 1
  count = calls
end subroutine

subroutine other_arm(m, n)
  if (m > 0) then
    !NOTE: only one way
    if (n > 9) then
      print *, 'many'
    else
      steps = n
    end if
    !WARNING: 'steps' may be used before it is given a value
    if (steps > 1) print *, 'some'
  end if
end subroutine

subroutine decided(n, x)
  logical, parameter :: is_on = .true.
  if (is_on) y = 1
  if (n < 1) return
  if (n > 0) z = 1
  x = z
  x = y
end subroutine

! Each of these is correct for the values that its callers give it.
subroutine related(n, x, a)
  real :: a(n)
  logical :: is_set
  if (n > 0) width = 1.0/n
  do i = 1, n
    x = x + width
  end do
  a = width
  if (n > 0) x = width
  x = merge(width, 0.0, n > 0)
  is_set = n > 0 .and. width > 1
  if (n == 1) then
    first = 1
  else if (n == 2) then
    first = 2
  end if
  if (n < 5) second = 1
  if (n >= 5) second = 2
  if (n < 9) then
    third = 1
  else
    call give_up()
  end if
  do i = 1, n
    if (i == 1) total = 0
    total = total + 1
  end do
  x = first + second + third + total
  if (n > 3) last = 1
  if (n <= 3) return
  x = last
end subroutine
