! RUN: %check_diagnostics %s -fopenmp
subroutine statements(handle)
  use omp_lib
  !NOTE: 'handle' is declared here
  integer(omp_allocator_handle_kind) :: handle, late
  !NOTE: 'b' is declared here
  integer, allocatable :: a, b
  !NOTE: 'narrow' is declared here
  integer :: fixed, other, narrow
  !NOTE: 'kept' is declared here
  integer, save :: kept
  !ERROR: this allocator is needed on entry, so it cannot use a local variable
  !$omp allocate(fixed) allocator(late)
  !ERROR: 'kept' is saved and its allocator is not predefined
  !$omp allocate(kept) allocator(handle)
  !ERROR: the value of ALIGN must be a power of two, up to 2**28
  !$omp allocate(other) align(2**29)
  !ERROR: 'handle' has its caller's storage
  !$omp allocate(handle) align(64)
  continue
  !ERROR: 'b' is not in the ALLOCATE statement
  !$omp allocate(a, b)
  allocate(a)
  !$omp allocate
  !ERROR: only one ALLOCATE directive of a statement can have no list
  !$omp allocate
  allocate(a, b)
  !ERROR: 'narrow' is not a plain scalar of OMP_ALLOCATOR_HANDLE_KIND
  !$omp target uses_allocators(narrow)
  !$omp end target
  !ERROR: the traits of an allocator must be a whole array of OMP_ALLOCTRAIT
  !$omp target uses_allocators(handle(narrow))
  !$omp end target
end subroutine

subroutine objects(given)
  use omp_lib
  !NOTE: 'given' is declared here
  integer(omp_interop_kind), intent(in) :: given
  !NOTE: 'object' is declared here
  integer(omp_interop_kind) :: object
  !ERROR: INIT needs TARGET or TARGETSYNC here
  !$omp interop init(object)
  !ERROR: DESTROY needs an object here
  !$omp interop destroy
  !ERROR: is not a scalar integer of OMP_INTEROP_KIND
  !$omp interop use(x)
  !ERROR: is in another clause of this directive
  !$omp interop init(target: object) use(object)
  !ERROR: is INTENT(IN), so it cannot be in DESTROY
  !$omp interop destroy(given)
  !ERROR: INTEROP can have DEPEND only with an object for TARGETSYNC
  !$omp interop init(target: object) depend(in: x)
end subroutine
