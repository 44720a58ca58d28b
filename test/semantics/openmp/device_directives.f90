! REQUIRES: x86_64-host
! RUN: %check_diagnostics %s %offload
subroutine handed_back
  !$omp requires reverse_offload
  !$omp target
  !ERROR: not yet implemented: a TARGET region that a device hands back to the host
  !$omp target device(ancestor: 1)
  !$omp end target
  !$omp end target
end subroutine

module lists
  !NOTE: 'twice' is declared here
  integer :: twice
  !$omp declare target enter(twice)
  !ERROR: is in both LINK and another list
  !$omp declare target link(twice)
end module

subroutine mappers
  type first
    integer :: i
  end type
  type second
    integer :: i
  end type
  !$omp declare mapper(own : first :: x) map(x%i)
  !NOTE: 'a' is declared here
  type(first) :: a
  !NOTE: 'b' is declared here
  type(second) :: b
  !$omp target enter data map(mapper(own), to: a)
  !$omp target enter data map(mapper(default), to: b)
  !ERROR: has no mapper named 'own'
  !$omp target enter data map(mapper(own), to: b)
  !ERROR: has no mapper named 'other'
  !$omp target update to(mapper(other): a)
  !ERROR: MAPPER needs the name of one mapper
  !$omp target enter data map(mapper(1), to: a)
end subroutine
