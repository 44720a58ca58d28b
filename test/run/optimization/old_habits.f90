! RUN: %run_program
! Nests that are reordered give what they would in their own order, though one array is passed twice or a subscript runs
! on into the next column. The output is compared between the levels.
module habits
contains
  ! As in FFTPACK, where `work` and `same` are one array, and so are `from` and `to`.
  subroutine two_passes(n, from, work, same, to)
    real(8), dimension(n, n) :: from, work, same, to
    do j = 1, n
      do i = 1, n
        work(i, j) = from(i, j) + from(i, 1)
      end do
    end do
    do j = 1, n
      do i = 1, n
        to(i, j) = same(i, n + 1 - j) - work(i, j)
      end do
    end do
  end subroutine

  subroutine two_statements(n, a, b, same)
    real(8) :: a(n), b(n), same(n)
    a = b + 1
    b = same(n:1:-1) + a
  end subroutine

  subroutine product(n, a, b, c)
    real(8), dimension(n, n) :: a, b, c
    do j = 1, n
      do k = 1, n
        t = b(k, j)
        do i = 1, n
          c(i, j) = abs(c(i, j) - a(i, k) - t)/2
        end do
      end do
    end do
  end subroutine

  subroutine by_rows(m, n, lda, a)
    real(8) :: a(lda, *)
    do i = 1, m
      do j = 1, n
        a(i, j) = abs(a(i, j) - i) + j
      end do
    end do
  end subroutine

  subroutine sweeps(m, n, lda, a)
    real(8) :: a(lda, *)
    do j = 1, n
      do i = 2, m
        a(i, j) = abs(a(i, j) - a(i - 1, j))
      end do
    end do
  end subroutine

  subroutine decay(n, a, same, c)
    real(8) :: a(n), same(n), c(0:n)
    do i = 1, n
      a(i) = c(i - 1)/2
      c(i) = mod(nint(c(i - 1)) + nint(4*exp(same(i)/32)), 97)
    end do
  end subroutine
end module

program old_habits
  use habits
  implicit none
  integer, volatile :: n = 70
  real(8) :: x(4900), y(4900)
  integer :: i
  x = [(mod(i*i, 97), i = 1, size(x))]
  y = [(mod(7*i, 89), i = 1, size(y))]
  call decay(n, x, x, y)
  call show(y)
  call two_passes(n, x, y, y, x)
  call show(x)
  call two_statements(n*n, x, y, x)
  call show(y)
  call product(n, x, y, y)
  call show(y)
  call by_rows(n, 30, n/2, x)
  call show(x)
  call sweeps(n, 30, n/2, x)
  call show(x)
contains
  subroutine show(values)
    real(8) :: values(:)
    integer(8) :: bits
    bits = 0
    do i = 1, size(values)
      bits = ieor(ishftc(bits, 7), transfer(values(i), bits))
    end do
    print '(z16)', bits
  end subroutine
end program
