! An internal procedure sees the cobounds that its host evaluated on entry.
! RUN: %run_program
program main
  implicit none
  integer :: first[*], second(2)[*], n
  interface
    subroutine host(a, b, n)
      integer :: n, a[n:*], b(2)[-n:n, 2 * n:*]
    end subroutine
  end interface
  n = 3
  call host(first, second, n)
end program

subroutine host(a, b, n)
  implicit none
  integer :: n, a[n:*], b(2)[-n:n, 2 * n:*]
  n = 100
  call inner
contains
  subroutine inner
    a[3] = 5
    if (a /= 5 .or. lcobound(a, 1) /= 3 .or. any(lcobound(b) /= [-3, 6]) .or. ucobound(b, 1) /= 3) error stop 1
  end subroutine
end subroutine
