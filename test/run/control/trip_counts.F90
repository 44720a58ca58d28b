! RUN: %run_program
! Limits may lie anywhere in the range of their kind, and a loop may have more iterations than that kind can count.
#define CHECK_KIND(K) \
  block; \
    integer(K), volatile :: top, zero, one; \
    integer(K) :: i; \
    top = huge(i); zero = 0; one = 1; \
    n = 0; do i = 0, huge(i); n = n + 1; if (n == 10) exit; end do; call expect(n, 10, K); \
    n = 0; do i = zero, top; n = n + 1; if (n == 10) exit; end do; call expect(n, 10, K); \
    n = 0; do i = -top - one, top, one; n = n + 1; if (n == 10) exit; end do; call expect(n, 10, K); \
    n = 0; do i = top, -top, -1; n = n + 1; if (n == 10) exit; end do; call expect(n, 10, K); \
    n = 0; do i = 1, top, 2; n = n + 1; if (n == 10) exit; end do; call expect(n, 10, K); \
    n = 0; do i = top, -top; n = n + 1; end do; call expect(n, 0, K); \
    n = 0; do i = -top, top, -one; n = n + 1; end do; call expect(n, 0, K); \
    n = 0; do i = -top, top - one, top; n = n + 1; end do; call expect(n, 2, K); \
    n = 0; do i = top, zero, -top - one; n = n + 1; end do; call expect(n, 1, K); \
    n = 0; do concurrent (i = -top:top - one:top); n = n + 1; end do; call expect(n, 2, K); \
    call expect(size([(i, i = -top, top - one, top)]), 2, K); \
    call expect(size([(i, i = top, -top)]), 0, K); \
    write (line, '(*(i1))') (1, i = -top, top - one, top); call expect(len_trim(line), 2, K); \
  end block
program main
  implicit none
  integer :: n
  character(8) :: line

  CHECK_KIND(1)
  CHECK_KIND(2)
  CHECK_KIND(4)
  CHECK_KIND(8)
  CHECK_KIND(16)
  call sections(huge(1_8))
  call other_loops(huge(1_8), huge(1.0))
contains
  subroutine expect(found, wanted, kind)
    integer, intent(in) :: found, wanted, kind
    if (found == wanted) return
    print *, 'kind', kind, ': found', found, 'in place of', wanted
    error stop
  end subroutine

  subroutine sections(top)
    integer(8), intent(in) :: top
    integer :: a(5), status
    integer(8) :: i
    integer, allocatable :: b(:)
    a = [1, 2, 3, 4, 5]
    call expect(sum(a(2:top:top)), 2, 8)
    call expect(size(a(top:-top)), 0, 8)
    call expect(len(line(top:-top)), 0, 8)
    write (line, '(*(i1))') (a(i), i = top, -top)
    call expect(len_trim(line), 0, 8)
    forall (i = top:-top) a(i) = 0
    allocate (b(top:-top))
    call expect(size(b), 0, 8)
    deallocate (b)
    allocate (b(0:top), stat=status)
    if (status == 0) error stop 'it is too large'
  end subroutine

  subroutine other_loops(top, largest)
    integer(8), intent(in) :: top
    real, intent(in) :: largest
    integer(8) :: i
    real :: x
    n = 0
    do x = 0.0, largest
      n = n + 1
      if (n == 10) exit
    end do
    call expect(n, 10, 4)
    n = 0
    do i = 0, top
      go to 20
10    if (n == 10) exit
    end do
    call expect(n, 10, 8)
    return
20  n = n + 1
    go to 10
  end subroutine
end program
