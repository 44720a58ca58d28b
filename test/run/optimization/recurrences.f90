! RUN: %run_program -ffp-contract=off
! Inner loops that are run for several outer iterations at once give every bit that they would give one at a time.
! The output is compared between the levels. The sizes are volatile, and lie on both sides of every threshold.
module kernels
  implicit none
contains
  subroutine products(m, n, a, x, y)
    integer :: m, n, i, j
    real(8) :: a(m, n), x(m), y(n)
    do j = 1, n
      do i = 1, m
        y(j) = y(j) + a(i, j)*x(i)
      end do
    end do
  end subroutine

  subroutine rows_backwards(m, n, a, x, y)
    integer :: m, n, i, j
    real(8) :: a(m, n), x(m), y(m), s
    do i = m, 1, -1
      s = i
      do j = n, 1, -2
        s = s*0.5d0 - a(i, j)*x(j)
      end do
      y(i) = s
    end do
  end subroutine

  ! Each column is changed after its sum. With a short leading dimension, that changes the next column too.
  subroutine reflect(m, n, lda, a)
    integer :: m, n, lda, i, j
    real(8) :: a(lda, *), s
    do j = 2, n
      s = 0
      do i = 1, m
        s = s + a(i, 1)*a(i, j)
      end do
      do i = 1, m
        a(i, j) = a(i, j) - 0.01d0*s*a(i, 1)
      end do
    end do
  end subroutine

  ! The sum reads what an iteration `lag` earlier stored, or what its own did.
  subroutine feedback(m, n, lag, x)
    integer :: m, n, lag, i, j
    real(8) :: x(*), s
    do j = 1, n
      s = 0
      do i = 1, m
        s = s + x(i + j)
      end do
      x(j + m + lag) = s/m
    end do
    do j = 1, n
      x(j + m + lag - 1) = 1d0/j
      s = 0
      do i = 1, m
        s = s + x(i + j)
      end do
      x(300 + j) = s
    end do
  end subroutine

  ! The first value comes from the iteration before.
  subroutine chained(m, n, a, y)
    integer :: m, n, i, j
    real(8) :: a(m, n), y(0:n), s
    do j = 1, n
      s = y(j - 1)
      do i = 1, m
        s = s + a(i, j)
      end do
      y(j) = s
    end do
  end subroutine

  subroutine forces(n, x, f, nearest)
    integer :: n, nearest(n), i, j, found
    real(8) :: x(2, n), f(n), s, d, least
    do i = 1, n
      s = 0
      least = huge(s)
      found = 0
      do j = 1, n
        if (i == j) cycle
        d = (x(1, j) - x(1, i))**2 + (x(2, j) - x(2, i))**2
        if (d < 0.3d0) then
          s = s + 1/sqrt(d)
        else if (d > 0.6d0) then
          s = s - d/(i + j)
        end if
        if (d < least) then
          least = d
          found = j
        end if
      end do
      f(i) = s + least
      nearest(i) = found
    end do
  end subroutine

  ! Columns after `last` do not exist.
  subroutine leaves_early(m, n, last, a, y)
    integer :: m, n, last, i, j
    real(8) :: a(m, *), y(n)
    do j = 1, n
      if (j > last) exit
      do i = 1, m
        y(j) = y(j) + a(i, j)
      end do
    end do
  end subroutine

  subroutine singles(m, n, x, y)
    integer :: m, n, i, j
    real(8) :: x(m), y(n)
    real :: p
    do j = 1, n
      p = 0
      do i = 1, m
        p = p*(0.03*j) + real(x(i))
      end do
      y(j) = p
    end do
  end subroutine
end module

program recurrences
  use kernels
  implicit none
  integer, volatile :: sizes(7) = [0, 3, 4, 11, 12, 13, 23]
  real(8) :: a(1000), x(400), y(400)
  integer :: nearest(23), m, n, p, q, k
  do p = 1, size(sizes)
    do q = 1, size(sizes)
      m = sizes(p)
      n = sizes(q)
      call reset
      call products(m, n, a, x, y)
      call show(y)
      if (n <= m) call rows_backwards(m, n, a, x, y)
      call show(y)
      do k = -2, 1
        call reflect(m, n, max(1, m + k), a)
        call show(a)
      end do
      do k = 0, 5
        if (m > 0) call feedback(m, n, k, x)
        call show(x)
      end do
      call reset
      call chained(m, n, a, y)
      call show(y)
      call leaves_early(m, n, n - 2, a, y)
      call show(y)
      call singles(m, n, x, y)
      call show(y)
    end do
    call forces(m, a, y, nearest)
    call show(y)
    print *, nearest(:m)
    if (any(nearest(:m) == [(k, k = 1, m)])) error stop 1
  end do
contains
  subroutine reset
    integer :: i
    a = [(mod(i*i*31, 1009)/1009d0, i = 1, size(a))]
    x = [(mod(i*37, 101)/103d0, i = 1, size(x))]
    y = 0.25d0
  end subroutine

  subroutine show(values)
    real(8) :: values(:)
    integer(8) :: bits
    integer :: i
    bits = 0
    do i = 1, size(values)
      bits = ieor(ishftc(bits, 7), transfer(values(i), bits))
    end do
    print '(2i3, 1x, z16)', m, n, bits
  end subroutine
end program
