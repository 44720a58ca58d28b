! RUN: %run_program -ffp-contract=off
! RUN: %rflang -O2 -c -Rpass=carry %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=remark
! An element that stays in a register for the next iteration is the one that memory would have given.
module kernels
  implicit none
  type :: cell
    integer :: tag
    complex :: value
  end type
contains
  subroutine sweep(g, m, j)
    real(8), allocatable :: g(:, :)
    integer :: m, j, i
    ! CHECK: :[[@LINE+1]]:5: remark: kept in a register the element of 'g' that the next iteration uses
    do i = 2, m
      g(i, j) = g(i - 1, j) + g(i, j - 1) - 0.5d0*g(i - 1, j - 1)
    end do
  end subroutine

  subroutine backwards(c, n)
    type(cell) :: c(:)
    integer :: n, i
    ! CHECK: :[[@LINE+1]]:5: remark: kept in a register
    do i = n - 2, 1, -2
      c(i)%value = c(i + 2)%value*(0.5, 0.25) + c(i)%tag
    end do
  end subroutine

  subroutine sometimes(a, n)
    integer :: n, a(n), i, last
    do i = 2, n
      last = a(i - 1)
      if (mod(i, 3) /= 0) a(i) = a(i) + last
    end do
  end subroutine

  subroutine through_two(p, q, n)
    integer, pointer :: p(:), q(:)
    integer :: n, i
    do i = 2, n
      p(i) = p(i - 1) + i
      q(i) = 2*q(i) - 1
    end do
  end subroutine
end module

program carried_elements
  use kernels
  implicit none
  real(8), allocatable :: g(:, :)
  type(cell) :: c(9)
  integer, target :: a(9)
  integer, pointer :: p(:), q(:)
  integer, volatile :: n
  integer :: i, length
  ! A loop that does not run loads nothing.
  n = 1
  call sweep(g, n, 2)
  do length = 0, 9
    n = length
    g = reshape([(real(i*i, 8), i=1, 18)], [9, 2])
    c = [(cell(i, cmplx(i, -i)), i=1, 9)]
    a = [(i, i=1, 9)]
    p => a
    q => a
    call sweep(g, n, 2)
    call backwards(c, n)
    call sometimes(a, n)
    call through_two(p, q, n)
    print *, g(:, 2), c%value, a
  end do
  if (any(a(:4) /= [1, 5, 15, 37])) error stop
end program
