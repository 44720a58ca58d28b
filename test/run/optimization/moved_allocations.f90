! RUN: %run_program
! What was stored under one name is seen under the other after MOVE_ALLOC, also in a procedure that is inlined.
program moved_allocations
  implicit none
  type holder
    integer, allocatable :: v(:)
  end type
  integer, allocatable :: a(:), b(:)
  type(holder) :: x
  integer, volatile :: here = 2, there = 2
  integer :: i, j, k
  allocate (a(3), source=0)
  j = here
  k = there
  do i = 1, 20
    a(j) = i
    call hand_on(a, b)
    if (b(k) /= i) error stop 1
    b(k) = -i
    call hand_on(b, x%v)
    if (x%v(j) /= -i) error stop 2
    call hand_on(x%v, a)
  end do
contains
  subroutine hand_on(from, to)
    integer, allocatable :: from(:), to(:)
    call move_alloc(from, to)
  end subroutine
end program
