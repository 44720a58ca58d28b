! REQUIRES: libomptarget
! RUN: %rflang %offload -O0 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: %rflang %offload -O2 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
program main
  implicit none
  integer :: i, a(-2:9), m(4, 5)
  a = 1
  !$omp target map(tofrom: a(3:6))
  a(3:6) = a(3:6) + [(i, i = 3, 6)]
  !$omp end target
  if (any(a(:2) /= 1) .or. any(a(3:6) /= [4, 5, 6, 7]) .or. any(a(7:) /= 1)) error stop 1

  ! The gaps keep what the host has put there meanwhile.
  m = 1
  !$omp target data map(tofrom: m(2:3, 2:4))
  m = 2
  !$omp target map(alloc: m(2:3, 2:4))
  m(2:3, 2:4) = m(2:3, 2:4) + 10
  !$omp end target
  !$omp end target data
  if (any(m(2:3, 2:4) /= 11) .or. count(m == 2) /= 14) error stop 2

  a = 0
  !$omp target data map(to: a)
  !$omp target
  a = 5
  !$omp end target
  !$omp target update from(a(0:8:4))
  !$omp end target data
  if (any(a(0:8:4) /= 5) .or. sum(a) /= 15) error stop 3

  a = 0
  call number(a(9:-2:-3))
  if (any(a(9:-2:-3) /= [1, 2, 3, 4]) .or. sum(a) /= 10) error stop 4
  call number(a(1:0))
  call fill(m, 7)
  if (any(m(:, 1) /= -1) .or. any(m(:3, 2) /= -1) .or. count(m == -1) /= 7) error stop 5
contains
  subroutine number(x)
    integer :: x(:), k
    !$omp target teams loop
    do k = 1, size(x)
      x(k) = x(k) + k
    end do
  end subroutine

  subroutine fill(x, n)
    integer :: x(*), n
    !$omp target map(from: x(:n))
    x(:n) = -1
    !$omp end target
  end subroutine
end program
