! RUN: %run_program
! Several shifts in one loop, which then runs in segments, against subscripts worked out one at a time.
program shifts
  implicit none
  integer :: n, first, second, dim

  do n = 0, 21, 3
    do first = -n - 1, n + 1
      do second = -3, 3
        do dim = 1, 2
          call compare(n, first, second, dim)
        end do
      end do
    end do
  end do
contains
  subroutine compare(n, first, second, dim)
    integer, intent(in) :: n, first, second, dim
    integer :: a(n, 4), expected(n, 4), actual(n, 4), i, j, at(2)
    a = reshape([(i*i, i = 1, 4*n)], shape(a))
    do j = 1, 4
      do i = 1, n
        at = [i, j]
        at(dim) = modulo(at(dim) - 1 + first, size(a, dim)) + 1
        expected(i, j) = a(at(1), at(2)) + 3*a(modulo(i - 1 + second, n) + 1, modulo(j, 4) + 1) - 7
        at = [i, j]
        at(dim) = at(dim) + second
        if (at(dim) >= 1 .and. at(dim) <= size(a, dim)) expected(i, j) = expected(i, j) + 7 + 7*a(at(1), at(2))
      end do
    end do
    actual = cshift(a, first, dim) + 3*cshift(cshift(a, second), 1, 2) + 7*eoshift(a, second, -1, dim)
    if (any(actual /= expected)) error stop 1
    if (sum(cshift(a, first) - a) /= 0 .or. any(cshift(cshift(a, first, dim), -first, dim) /= a)) error stop 2
    if (n > 0 .and. any(maxloc(cshift(a, first)) /= [modulo(-1 - first, max(n, 1)) + 1, 4])) error stop 3
  end subroutine
end program
