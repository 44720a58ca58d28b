! Dummy arguments are disjoint within one call, but not from one inlined call to the next.
! RUN: %run_program
program inlined_aliasing
  integer :: a(100), b(100), i
  integer, volatile :: n
  n = 100
  a = 1
  call chain(n, a)
  if (any(a /= [(i, i = 1, 100)])) error stop 1
  b = 0
  call there_and_back(a(n), b(n))
  if (a(100) /= 202 .or. b(100) /= 303) error stop 2
end program

subroutine accumulate(from, to)
  integer :: from, to
  to = to + from
end subroutine

subroutine chain(n, a)
  integer :: a(n)
  do i = 2, n
    call accumulate(a(i - 1), a(i))
  end do
end subroutine

subroutine there_and_back(i, j)
  j = j + 2
  call accumulate(i, j)
  call accumulate(j, i)
  j = j - 1
  call accumulate(i, j)
end subroutine
