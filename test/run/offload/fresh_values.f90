! REQUIRES: libomptarget
! RUN: %rflang %offload -O0 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: %rflang %offload -O2 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! A kernel gets what the host has now, though the device has something older.
program fresh_values
  implicit none
  type field
    integer, allocatable :: u(:)
    integer, pointer :: old(:), new(:)
  end type
  type(field) :: f, copied
  integer, pointer :: spare(:)
  integer :: table(3), seen(4), i

  table = 1
  !$omp target enter data map(to: table)
  table = 2
  copied%u = [10, 20]
  !$omp target teams distribute parallel do firstprivate(table, copied)
  do i = 1, 4
    seen(i) = table(1) + copied%u(2)
  end do
  if (any(seen /= 22)) error stop 1

  allocate(f%old(4), f%new(4), source=0)
  !$omp target enter data map(to: f, f%old, f%new)
  do i = 1, 3
    !$omp target
    call advance(f)
    !$omp end target
    spare => f%old
    f%old => f%new
    f%new => spare
  end do
  !$omp target exit data map(from: f, f%old, f%new)
  if (any(f%old /= 3)) error stop 2
contains
  subroutine advance(f)
    type(field) :: f
    f%new = f%old + 1
  end subroutine
end program
