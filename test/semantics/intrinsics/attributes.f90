! Arguments that must be pointers, allocatable, optional, coarrays or procedures of a certain form.
! RUN: %check_diagnostics %s
subroutine attributes(required, maybe)
  use iso_c_binding
  implicit none
  integer :: required, plain(2), i
  integer, optional :: maybe
  integer, target :: aim(2)
  integer, pointer :: vector(:)
  real, pointer :: other(:)
  integer, allocatable :: list(:), grid(:, :)
  type(c_ptr) :: address
  logical :: l
  l = present(maybe) .and. associated(vector, aim) .and. allocated(list) .and. c_associated(c_loc(aim))
  !ERROR: argument 'a' of PRESENT must be an optional dummy argument
  l = present(required)
  !ERROR: argument 'array' of ALLOCATED must be an allocatable variable
  l = allocated(vector)
  !ERROR: argument 'pointer' of ASSOCIATED must be a pointer
  l = associated(aim)
  !ERROR: argument 'target' of ASSOCIATED must be a pointer or a target
  l = associated(vector, plain)
  !ERROR: argument 'target' of ASSOCIATED must be compatible with INTEGER(4), not REAL(4)
  l = associated(vector, other)
  !ERROR: argument 'mold' of NULL must be a pointer or allocatable
  vector => null(plain)
  !ERROR: argument 'to' of MOVE_ALLOC must have the rank of 'from'
  call move_alloc(list, grid)
  !ERROR: argument 'x' of C_LOC must be a pointer or a target
  address = c_loc(plain)
  !ERROR: argument 'cptr' of C_F_POINTER must be TYPE(c_ptr), not INTEGER(4)
  call c_f_pointer(i, vector, [2])
  !ERROR: argument 'shape' of C_F_POINTER is needed when 'fptr' is an array
  call c_f_pointer(address, vector)
  !ERROR: argument 'coarray' of LCOBOUND must be a coarray
  i = lcobound(plain, 1)
  !ERROR: argument 'operation' of REDUCE must be a function of two arguments, with an explicit interface
  i = reduce(plain, twice)
contains
  pure integer function twice(n)
    integer, intent(in) :: n
    twice = 2 * n
  end function
end subroutine
