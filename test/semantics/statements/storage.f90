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
