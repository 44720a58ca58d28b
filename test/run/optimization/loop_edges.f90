! RUN: %run_program
! What the passes on loops must notice before they reorder anything.
module edges
  implicit none
  type fields
    real(8), allocatable :: a(:, :), b(:, :)
  end type
  type grid
    type(fields), allocatable :: f
  end type
contains
  ! The iterations are independent, but with `j` equal to `k` the second statement needs the first.
  subroutine pairs(a, n, j, k)
    integer :: n, j, k, i
    real :: a(2, 1000, 3)
    do i = 1, n
      a(1, i, j) = a(1, i, k) + 1
      a(2, i, j) = a(2, i, k) + a(1, i, k)
    end do
  end subroutine

  subroutine concurrent_pairs(a, n, j, k)
    integer :: n, j, k, i
    real :: a(2, 1000, 3)
    do concurrent (i = 1:n)
      a(1, i, j) = a(1, i, k) + 1
      a(2, i, j) = a(2, i, k) + a(1, i, k)
    end do
  end subroutine

  ! The first nest may not run, and the second shares its way to the components.
  subroutine chain(g, w, n, first, second)
    type(grid), allocatable :: g(:)
    integer :: n, first, second, i, j
    real(8) :: w(n, *)
    do j = 1, first
      do i = 1, n
        w(i, j) = g(1)%f%a(i, j) + 1
      end do
    end do
    do j = 1, second
      do i = 1, n
        g(1)%f%b(i, j) = 2*w(i, j)
      end do
    end do
  end subroutine

  ! A bound reads what the last nest left in the step before.
  subroutine last_value(a, b, n, m)
    integer :: n, m, i, j, step, t
    real(8) :: a(n, n), b(n, n)
    t = 1
    do step = 1, 2
      do j = 1, n; do i = 1, n; a(i, j) = a(i, j) + 1; end do; end do
      do j = 1, n - t; do i = 1, n; t = 3; a(i, j) = a(i, j) + 1; end do; end do
      do j = 1, m; do i = 1, n; t = 5; b(i, j) = a(i, j) + 1; end do; end do
    end do
  end subroutine
end module

program loop_edges
  use edges
  implicit none
  integer, volatile :: one = 1
  real :: a(2, 1000, 3)
  real(8) :: x(100, 100), y(100, 100)
  type(grid), allocatable :: g(:)

  a = 1
  call pairs(a, 1000*one, one, one)
  if (any(a(2, :, 1) /= 3)) error stop 1
  call concurrent_pairs(a, 1000*one, 2*one, 2*one)
  if (any(a(2, :, 2) /= 3)) error stop 2

  allocate (g(1))
  allocate (g(1)%f)
  allocate (g(1)%f%a(100, 100), g(1)%f%b(100, 100))
  x = 1
  call chain(g, x, 100*one, one - 1, 100*one)
  if (any(g(1)%f%b /= 2)) error stop 3

  x = 0
  call last_value(x, y, 100*one, 10*one)
  if (sum(x) /= 39400) error stop 4
end program
