! RUN: %check_diagnostics %s -fopenmp
module restrictions
  type, abstract :: shape
  end type
  !ERROR: DECLARE MAPPER cannot have an abstract type
  !$omp declare mapper(shape :: it) map(it)
contains
  subroutine lists(a, n)
    !NOTE: 'depth' is declared here
    !NOTE: 'a' is declared here
    real :: a(10), depth
    !NOTE: 'other' is declared here
    real, allocatable :: grid(:), other(:)
    namelist /settings/ depth
    !ERROR: 'depth' is in a namelist group, so it cannot be in PRIVATE
    !$omp parallel private(depth)
    !$omp end parallel
    !ERROR: 'a' is an empty section, so it cannot be in DEPEND
    !$omp task depend(in: a(2:1))
    !$omp end task
    !ERROR: 'a' is already in NONTEMPORAL on this directive
    !$omp simd nontemporal(a, a)
    do i = 1, n
    end do
    !NOTE: the first is here
    !ERROR: only TARGET can have the modifier ANCESTOR
    !$omp target update to(a) device(ancestor: 1)
    !ERROR: 'other' is not in the ALLOCATE statement, so it cannot be in ALLOCATORS
    !$omp allocators allocate(other)
    allocate (grid(n))
  end subroutine
  subroutine declarations
    !NOTE: 'member' is declared here
    common /block/ member
    !NOTE: 'grid' is declared here
    real, allocatable :: grid(:)
    !ERROR: 'member' is in a common block, so it cannot be in DECLARE TARGET
    !$omp declare target(member)
    !ERROR: 'grid' is allocatable or a pointer, so it cannot be in this ALLOCATE directive
    !$omp allocate(grid)
  end subroutine
end module
subroutine late
  !ERROR: REQUIRES with UNIFIED_ADDRESS must come before any directive for a device in its file
  !$omp requires unified_address
end subroutine

module named_in_a_list
end module

subroutine names_of_other_things
  use named_in_a_list
  implicit none
  !NOTE: first declared here
  !NOTE: 'joined' is declared here
  integer :: joined, listed, i
  equivalence (joined, listed)
  namelist /group/ listed
  !ERROR: 'named_in_a_list' is a module, so it cannot be in DECLARE TARGET
  !$omp declare target(named_in_a_list)
  !ERROR: 'nowhere' is not declared, so it cannot be in DECLARE TARGET
  !$omp declare target link(nowhere)
  !ERROR: 'i' is already declared
  !$omp declare reduction(i: integer: omp_out = omp_in)
  !ERROR: 'joined' shares its storage with a variable of a namelist group
  !$omp parallel private(joined)
  !$omp end parallel
end subroutine

subroutine last_task(n)
  !ERROR: LASTPRIVATE on TASKLOOP cannot be CONDITIONAL
  !$omp taskloop lastprivate(conditional: n)
  do i = 1, 3
    n = i
  end do
end subroutine
