! The device uses the host's own storage, so nothing needs an update.
! REQUIRES: libomptarget
! RUN: %rflang %offload -DREQUIRED %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: %rflang %offload -fopenmp-force-usm -O2 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
module state
#ifdef REQUIRED
  !$omp requires unified_shared_memory
#endif
  integer :: step = 1
  !$omp declare target(step)
contains
  subroutine advance(a)
    !$omp declare target
    integer :: a(:)
    a = a + step
  end subroutine
end module

program main
  use state
  use omp_lib
  implicit none
  integer :: a(3)
  a = 1
  step = 10
  !$omp target map(to: a)
  if (.not. omp_is_initial_device()) call advance(a)
  !$omp end target
  if (any(a /= 11)) error stop 1
end program
