! RUN: %run_program
! Assignment to allocatables, and the error conditions of ALLOCATE and DEALLOCATE.
program reallocation
  implicit none
  block
    integer, allocatable, target :: a(:)
    integer, allocatable :: b(:), grid(:, :)
    integer, pointer :: p(:)
    integer :: odd(-2:0), status
    character(:), allocatable :: s, words(:)
    character(60) :: message

    odd = [1, 3, 5]
    a = odd
    if (lbound(a, 1) /= -2) error stop 1
    p => a
    a = a(0:-2:-1)*2
    if (lbound(a, 1) /= -2 .or. .not. associated(p, a) .or. p(-2) /= 10) error stop 2
    a = [a, a(0)]
    if (lbound(a, 1) /= 1 .or. any(a /= [10, 6, 2, 2])) error stop 3
    a = a(5:)
    if (.not. allocated(a) .or. size(a) /= 0) error stop 4
    allocate (b(4:5))
    b = filled(2)
    if (lbound(b, 1) /= 4 .or. any(b /= 2)) error stop 5
    b = filled(3)
    if (lbound(b, 1) /= 1 .or. any(b /= 3)) error stop 6

    s = 'abc'
    s = s//s(2:)
    s = s(2:)
    if (s /= 'bcbc' .or. len(s) /= 4) error stop 7
    words = ['a', 'b']
    words = words//s
    words = 'xy'
    if (size(words) /= 2 .or. len(words) /= 2) error stop 8

    message = 'untouched'
    allocate (b(1), stat=status, errmsg=message)
    if (status == 0 .or. size(b) /= 3 .or. message == 'untouched') error stop 9
    allocate (grid(2_8**40, 2_8**40), stat=status)
    if (status == 0 .or. allocated(grid)) error stop 10
    deallocate (grid, b, stat=status)
    if (status == 0 .or. allocated(b)) error stop 11
    allocate (b, mold=odd, stat=status)
    if (status /= 0 .or. lbound(b, 1) /= -2) error stop 12
  end block
contains
  function filled(n)
    integer, intent(in) :: n
    integer, allocatable :: filled(:)
    allocate (filled(0:n - 1), source=n)
  end function
end program
