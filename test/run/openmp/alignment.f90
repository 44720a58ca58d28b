! RUN: %run_program -fopenmp
! REQUIRES: libomp
program main
  use omp_lib
  implicit none
  integer(1), save :: a, b(3), c
  !$omp allocate(a, b, c) align(16) allocator(omp_default_mem_alloc)
  integer(1) :: x, y(3)
  call check([loc(a), loc(b), loc(c)])
  call locals(3)
  !$omp parallel private(x, y) allocate(align(16): x, y)
  call check([loc(x), loc(y)])
  !$omp end parallel
contains
  subroutine locals(n)
    integer :: n
    integer(1) :: a, b(3), c(n), d(n)
    !$omp allocate(a, b, c, d) align(16)
    call check([loc(a), loc(b), loc(c), loc(d)])
  end subroutine

  subroutine check(addresses)
    integer(8) :: addresses(:)
    if (any(mod(addresses, 16_8) /= 0)) error stop
  end subroutine
end program
