! RUN: %check_diagnostics %s
subroutine allocation
  !NOTE: 'fixed' is declared here
  real :: fixed(2)
  !NOTE: 'list' is declared here
  !NOTE: 'list' is declared here
  !NOTE: 'list' is declared here
  !NOTE: 'list' is declared here
  real, allocatable :: list(:)
  !NOTE: 'text' is declared here
  character(:), allocatable :: text
  allocate (list(0:1), source=fixed, stat=i)
  allocate (character(3) :: text)
  !ERROR: 'fixed' is neither allocatable nor a pointer
  deallocate (fixed)
  !ERROR: 'list' is an array, so it needs bounds
  allocate (list)
  !ERROR: 'list' has rank 1, but is given bounds for 2 dimensions
  allocate (list(1, 2))
  !ERROR: 'list' is given an extent of 3, where the source has 2
  allocate (list(3), source=fixed)
  !ERROR: 'list' is REAL(4), so it cannot be allocated as INTEGER(4)
  allocate (list(3), mold=1)
  !ERROR: 'text' has a deferred length, so ALLOCATE needs a type, SOURCE= or MOLD=
  allocate (text)
  !ERROR: STAT= is given twice
  deallocate (text, stat=i, stat=j)
end subroutine

subroutine pointers
  !NOTE: 'plain' is declared here
  !NOTE: 'plain' is declared here
  real :: plain(4)
  !NOTE: 'square' is declared here
  !NOTE: 'square' is declared here
  !NOTE: 'square' is declared here
  real, target :: square(2, 2)
  real, pointer :: row(:)
  row(0:) => square(1, :)
  row(1:4) => square
  !ERROR: it has neither the TARGET nor the POINTER attribute
  row => plain
  !ERROR: 'plain' is not a pointer
  plain => row
  !ERROR: it is a rank-2 array of REAL(4), but the pointer is a rank-1 array of REAL(4)
  row => square
  !ERROR: 'square' has 4 elements, but the bounds need 5
  row(1:5) => square
  !ERROR: must be an array of rank 1, or a simply contiguous one
  row(1:2) => square(1:1, :)
end subroutine

subroutine masks(two, three)
  real :: two(2), three(3)
  where (two > 0) two = 1
  !ERROR: the mask and the variable have different extents, 2 and 3
  where (two > 0) three = 1
  !ERROR: a mask must be a logical array, not LOGICAL(4)
  where (two(1) > 0) two = 1
  !ERROR: the two sides of the assignment have different extents, 2 and 3
  two = three
end subroutine

subroutine allocated_types(assumed, any_rank)
  type, abstract :: vague
  end type
  !NOTE: 'assumed' is declared here
  character(*), allocatable :: assumed
  !NOTE: 'any_rank' is declared here
  !NOTE: 'list' is declared here
  real, allocatable :: any_rank(..), list(:)
  !NOTE: 'pair' is declared here
  character(2), allocatable :: pair
  !NOTE: 'text' is declared here
  character(:), allocatable :: text
  !NOTE: 'something' is declared here
  class(vague), allocatable :: something
  !NOTE: 'anything' is declared here
  class(*), allocatable :: anything
  !ERROR: ALLOCATE takes only one of a type, SOURCE= and MOLD=
  allocate (real :: list(2), source=1.0)
  !ERROR: a length in ALLOCATE cannot be ':'
  allocate (character(:) :: text)
  !ERROR: an object of an abstract type cannot be allocated
  allocate (vague :: something)
  !ERROR: 'something' has an abstract type, so ALLOCATE needs a type, SOURCE= or MOLD=
  allocate (something)
  !ERROR: 'anything' is CLASS(*), so ALLOCATE needs a type, SOURCE= or MOLD=
  allocate (anything)
  !ERROR: 'text' does not have an assumed length, so the type cannot have one
  allocate (character(*) :: text)
  !ERROR: 'assumed' has an assumed length, so the length of the type must be '*'
  allocate (character(2) :: assumed)
  !ERROR: 'pair' has length 2, not 3
  allocate (character(3) :: pair)
  !ERROR: 'any_rank' has an assumed rank, so it cannot be allocated outside SELECT RANK
  allocate (any_rank)
  !ERROR: 'list' has rank 1, but the source has rank 2
  allocate (list, source=reshape([1.0], [1, 1]))
end subroutine

subroutine allocated_objects
  type :: holder
    !NOTE: 'list' is declared here
    integer, allocatable :: list(:)
    !NOTE: 'status' is declared here
    integer :: status
  end type
  type(holder), allocatable :: it
  !NOTE: 'code' is declared here
  procedure(), pointer :: code
  !ERROR: 'code' is a procedure, not a variable
  deallocate (code)
  !ERROR: 'list' is named twice in this statement
  deallocate (it%list, it%list)
  !ERROR: 'status' cannot hold the status of a statement that allocates or deallocates it
  deallocate (it, stat=it%status)
  !ERROR: these bounds must have the form 'upper' or 'lower:upper'
  allocate (it%list(1:4:2))
  !ERROR: expected STAT= or ERRMSG= with a value
  deallocate (it, source=it)
end subroutine

subroutine pointer_bounds(list)
  real, target :: list(4)
  !NOTE: 'grid' is declared here
  !NOTE: 'grid' is declared here
  real, pointer :: grid(:, :)
  !ERROR: 'grid' has rank 2, but is given bounds for 1 dimension
  grid(1:4) => list
  !ERROR: the bounds of a pointer must have the form 'lower:' or 'lower:upper'
  grid(2, 2) => list
  !ERROR: 'grid' needs an upper bound in every dimension or in none
  grid(1:2, 1:) => list
end subroutine

module guarded
  !NOTE: 'limits' is declared here
  real, target, protected :: limits(2)
end module

subroutine pointer_targets(list, sized, word)
  use guarded
  !NOTE: 'list' is declared here
  !NOTE: 'list' is declared here
  !NOTE: 'sized' is declared here
  real, target :: list(4), sized(*)
  !NOTE: 'word' is declared here
  character(3), target :: word
  character(2), pointer :: pair
  real, pointer :: row(:)
  real, pointer, contiguous :: dense(:)
  !ERROR: it has length 3, but the pointer has length 2
  pair => word
  !ERROR: it is neither a variable nor a pointer
  row => 2*list
  !ERROR: cannot point at the result of this function
  row => cshift(list, n)
  !ERROR: it has a vector subscript
  row => list([1, 2])
  !ERROR: it has an assumed size
  row => sized
  !ERROR: it is PROTECTED
  row => limits
  !ERROR: it is not contiguous
  dense => list(::2)
  dense => list(2:3)
end subroutine

subroutine assignments(list, anything)
  interface assignment(=)
    subroutine from_flags(to, from)
      real, intent(out) :: to(:)
      logical, intent(in) :: from(:)
    end subroutine
  end interface
  !NOTE: 'x' is declared here
  !NOTE: 'x' is declared here
  real :: list(2), x
  !NOTE: 'anything' is declared here
  class(*) :: anything
  !ERROR: 'x' is a scalar here, so it cannot be assigned an array of rank 1
  x = list
  !ERROR: cannot convert CHARACTER to REAL(4)
  x = '1'
  !ERROR: 'anything' is polymorphic and not allocatable, so it needs a defined assignment
  anything = 1
  !ERROR: 'x' is a scalar, but WHERE assigns to arrays
  where (list > 0) x = 1
  !ERROR: a defined assignment in WHERE must be elemental
  where (list > 0) list = list > 1
end subroutine
