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

subroutine associations(address, list, aim)
  use iso_c_binding
  type(c_ptr) :: address
  integer, allocatable :: list(:)
  integer, target :: aim(2)
  integer, pointer :: scalar, vector(:)
  real, allocatable :: reals(:)
  class(*), pointer :: anything
  procedure(), pointer :: code
  !ERROR: argument 'target' of ASSOCIATED must be a procedure
  print *, associated(code, scalar)
  !ERROR: argument 'target' of ASSOCIATED must be a data object
  print *, associated(scalar, code)
  !ERROR: argument 'target' of ASSOCIATED must not have a vector subscript
  print *, associated(vector, aim([1, 2]))
  !ERROR: argument 'target' of ASSOCIATED must have the rank of 'pointer'
  print *, associated(scalar, vector)
  !ERROR: argument 'to' of MOVE_ALLOC is REAL(4), which cannot take over INTEGER(4)
  call move_alloc(list, reals)
  !ERROR: argument 'shape' of C_F_POINTER must be absent when 'fptr' is a scalar
  call c_f_pointer(address, scalar, [1])
  !ERROR: argument 'shape' of C_F_POINTER must have one element for each
  call c_f_pointer(address, vector, [1, 2])
  !ERROR: argument 'fptr' of C_F_POINTER must not be polymorphic
  call c_f_pointer(address, anything)
end subroutine

subroutine operations(list)
  integer :: list(2)
  !ERROR: argument 'operation' of REDUCE must be pure
  print *, reduce(list, noisy)
  !ERROR: must have scalar arguments and a scalar result of INTEGER(4)
  print *, reduce(list, halved)
  !ERROR: must have no allocatable, pointer or optional argument
  print *, reduce(list, maybe)
  !ERROR: must have two arguments with the same attributes
  print *, reduce(list, uneven)
contains
  integer function noisy(a, b)
    integer, intent(in) :: a, b
  end function
  pure real function halved(a, b)
    integer, intent(in) :: a, b
  end function
  pure integer function maybe(a, b)
    integer, intent(in), optional :: a, b
  end function
  pure integer function uneven(a, b)
    integer, intent(in) :: a
    integer, value :: b
  end function
end subroutine
