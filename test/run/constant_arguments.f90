! RUN: %run_program
! RUN: %run_program -g
! RUN: %rflang_fc1 -O2 -emit-mlir %s -o - | FileCheck %s
! A procedure is copied for small constants that fix an inner loop. The copies share its saved variables.
! CHECK-COUNT-2: llvm.func internal @smooth_.constant
! CHECK-NOT: llvm.func internal @{{.*}}.constant
subroutine smooth(x, y, n, reach, calls)
  implicit none
  integer :: n, reach, calls, i, k
  real :: x(n), y(n)
  integer, save :: counted = 0
  y = 0
  do i = 1 + reach, n - reach
    do k = -reach, reach
      y(i) = y(i) + x(i + k)
    end do
  end do
  counted = counted + 1
  calls = counted
end subroutine

subroutine fill(x, n)
  integer :: n, i
  real :: x(n)
  do i = 1, n
    x(i) = i
  end do
end subroutine

program constant_arguments
  implicit none
  real :: x(40), y(40)
  integer :: calls, reach
  x = 1
  call fill(x, 10)
  call smooth(x, y, 40, 1, calls)
  if (y(5) /= 15 .or. y(1) /= 0) error stop 1
  call smooth(x, y, 40, 2, calls)
  if (y(5) /= 25 .or. y(2) /= 0) error stop 2
  call smooth(x, y, 40, 3, calls)
  if (y(5) /= 35) error stop 3
  reach = calls + 1
  call smooth(x, y, 40, reach, calls)
  if (y(5) /= 45 .or. calls /= 4) error stop 4
end program
