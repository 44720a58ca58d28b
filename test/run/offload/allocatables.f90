! REQUIRES: libomptarget
! RUN: %rflang %offload -O0 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: %rflang %offload -O2 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
program main
  implicit none
  real, allocatable :: a(:, :), never(:), empty(:), scalar
  integer :: bounds(4), total
  logical :: states(3)
  allocate(a(-1:2, 3:4), source=1.0)
  allocate(empty(0))
  scalar = 2
  !$omp target
  bounds = [lbound(a), ubound(a)]
  states = [allocated(a), allocated(never), allocated(empty)]
  a(-1, 4) = a(-1, 4) + scalar
  scalar = 5
  !$omp end target
  if (any(bounds /= [-1, 3, 2, 4]) .or. any(states .neqv. [.true., .false., .true.])) error stop 1
  if (a(-1, 4) /= 3 .or. sum(a) /= 10 .or. scalar /= 5) error stop 2

  !$omp target map(to: a, never)
  a(:, :) = 0
  !$omp end target
  if (sum(a) /= 10 .or. allocated(never)) error stop 3

  ! The device must not remember the old bounds.
  deallocate(a)
  allocate(a(10, 10), source=2.0)
  !$omp target map(from: total)
  total = nint(sum(a))
  !$omp end target
  if (total /= 200) error stop 4

  !$omp target map(from: total)
  block
    integer, allocatable :: own(:)
    integer :: i
    allocate(own(0))
    do i = 1, 20
      own = [own, i]
    end do
    total = sum(own)
  end block
  !$omp end target
  if (total /= 210) error stop 5
end program
