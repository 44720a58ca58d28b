! RUN: %run_program
! Assignments whose value reads the variable a constant distance away, against the same ones from a copy.
program shifted_sections
  implicit none
  type :: grid
    real, allocatable :: u(:, :)
  end type
  integer :: n
  do n = 2, 40
    call vectors(n)
    call matrices(n, 2 + mod(n, 7))
    call blocks(n)
  end do
contains
  subroutine vectors(n)
    integer, intent(in) :: n
    integer :: a(0:n + 3), old(0:n + 3), b(0:n + 3), i
    a = [(i*i, i = 0, n + 3)]
    b = a
    old = b; a(2:n) = a(1:n - 1); b(2:n) = old(1:n - 1)
    old = b; a(1:n) = a(2:n + 1) - a(1:n) + a(1); b(1:n) = old(2:n + 1) - old(1:n) + old(1)
    old = b; a(3:n) = max(a(0:n - 3), -a(2:n - 1)); b(3:n) = max(old(0:n - 3), -old(2:n - 1))
    old = b; a(1:n) = a(0:n - 1) + a(2:n + 1); b(1:n) = old(0:n - 1) + old(2:n + 1)
    old = b; a(n + 1:n + 3) = a(n:n + 2); b(n + 1:n + 3) = old(n:n + 2)
    old = b; a(n:1:-1) = a(n + 1:2:-1); b(n:1:-1) = old(n + 1:2:-1)
    old = b; a(1:2) = a(0:2:2); b(1:2) = old(0:2:2)
    if (any(a /= b)) error stop 1
  end subroutine

  subroutine matrices(n, m)
    integer, intent(in) :: n, m
    type(grid) :: g
    real :: old(n, m), b(n, m)
    integer :: i
    g%u = reshape([(mod(7*i, 13), i = 1, n*m)], [n, m])
    b = g%u
    old = b
    g%u(2:n - 1, 2:m - 1) = g%u(:n - 2, 2:m - 1) + g%u(3:, 2:m - 1) - g%u(2:n - 1, 1:m - 2) - g%u(2:n - 1, 3:)
    b(2:n - 1, 2:m - 1) = old(:n - 2, 2:m - 1) + old(3:, 2:m - 1) - old(2:n - 1, 1:m - 2) - old(2:n - 1, 3:)
    old = b; g%u(:, :) = g%u(n:1:-1, :); b = old(n:1:-1, :)
    old = b; g%u(:, 4:m) = g%u(:, 1:m - 3); b(:, 4:m) = old(:, 1:m - 3)
    old = b; g%u(:, 5:m) = g%u(:, 1:m - 4); b(:, 5:m) = old(:, 1:m - 4)
    old = b; g%u(2:n, m) = g%u(1:n - 1, m); b(2:n, m) = old(1:n - 1, m)
    old = b; g%u(2, 1:2) = g%u(1:2, 1); b(2, 1:2) = old(1:2, 1)
    old = b; g%u(1:2, 1:2) = transpose(g%u(1:2, 1:2)); b(1:2, 1:2) = transpose(old(1:2, 1:2))
    if (any(g%u /= b)) error stop 2
  end subroutine

  subroutine blocks(n)
    integer, intent(in) :: n
    complex :: a(3, 3, n), old(3, 3, n), b(3, 3, n)
    integer :: i
    a = reshape([(cmplx(i, -i), i = 1, 9*n)], shape(a))
    b = a
    old = b; a(:, 2:3, 2:n) = a(:, 1:2, 1:n - 1)*2; b(:, 2:3, 2:n) = old(:, 1:2, 1:n - 1)*2
    old = b; a(2, :, 2:n) = a(:, 2, 1:n - 1); b(2, :, 2:n) = old(:, 2, 1:n - 1)
    old = b; a(:, 2:3, n) = a(:, 1:2, n); b(:, 2:3, n) = old(:, 1:2, n)
    if (any(a /= b)) error stop 3
  end subroutine
end program
