! RUN: %run_program
! Inquiries whose answers are known only at run time, and MOVE_ALLOC.
program inquiries
  implicit none
  type :: base
    integer :: a = 1
  end type
  type, extends(base) :: child
    integer :: b = 2
  end type
  integer, allocatable, target :: a(:, :), moved(:, :)
  integer, pointer :: p(:, :), scalar
  integer, volatile :: two
  class(base), allocatable :: object
  class(*), allocatable :: anything
  type(child), allocatable :: plain
  character(:), allocatable :: text, other
  procedure(assumed_size), pointer :: action

  two = 2
  allocate (a(-1:2, 5:7))
  if (size(a) /= 12 .or. size(a, two) /= 3 .or. any(shape(a) /= [4, 3]) .or. sizeof(a) /= 48) error stop 1
  if (any(lbound(a) /= [-1, 5]) .or. any(ubound(a) /= [2, 7]) .or. lbound(a, two) /= 5) error stop 2
  if (any(lbound(a(:, :)) /= 1) .or. any(ubound(a + 1) /= [4, 3]) .or. ubound(a(:, 6:), two) /= 2) error stop 3
  call assumed_size(a, 4)
  call assumed_rank(a)
  p => a(::2, :)
  if (is_contiguous(p) .or. .not. is_contiguous(a(:, two + 4:))) error stop 4
  if (.not. associated(p) .or. associated(p, a) .or. .not. associated(p, a(-1:1:2, :))) error stop 5
  p => a(:, 6:5)
  if (.not. associated(p) .or. associated(p, a(:, 6:5))) error stop 6
  scalar => a(0, 5)
  if (.not. associated(scalar, a(0, 5)) .or. associated(scalar, a(1, 5))) error stop 7
  action => assumed_size
  if (.not. associated(action, assumed_size)) error stop 8

  p => a
  call move_alloc(a, moved)
  if (allocated(a) .or. .not. associated(p, moved) .or. any(lbound(moved) /= [-1, 5])) error stop 9
  call move_alloc(a, moved)
  if (allocated(moved)) error stop 10
  allocate (a(3:1, 2:3))
  if (any(lbound(a) /= [1, 2]) .or. any(ubound(a) /= [0, 3])) error stop 11
  text = 'abc'
  call move_alloc(text, other)
  if (allocated(text) .or. len(other) /= 3 .or. storage_size(other) /= 24) error stop 12

  if (.not. same_type_as(object, base())) error stop 13
  allocate (plain)
  call move_alloc(plain, object)
  if (.not. same_type_as(object, child()) .or. extends_type_of(base(), object)) error stop 14
  if (storage_size(object) /= 64 .or. .not. extends_type_of(object, anything)) error stop 15
  call move_alloc(object, anything)
  if (.not. extends_type_of(anything, object) .or. same_type_as(anything, object)) error stop 16
  deallocate (a, other, anything)
contains
  subroutine assumed_size(x, n)
    integer, intent(in) :: n, x(n, 0:*)
    if (size(x, 1) /= 4 .or. any(lbound(x) /= [1, 0]) .or. ubound(x, two - 1) /= 4) error stop 17
  end subroutine

  subroutine assumed_rank(x)
    integer, intent(in) :: x(..)
    if (rank(x) /= 2 .or. size(x) /= 12 .or. size(x, two) /= 3 .or. size(shape(x)) /= 2) error stop 18
    if (any(lbound(x) /= 1) .or. any(ubound(x) /= [4, 3]) .or. .not. is_contiguous(x)) error stop 19
  end subroutine
end program
