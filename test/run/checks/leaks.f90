! What nothing points to is summed by the line of its ALLOCATE. What anything still reaches is no leak.
! RUN: %rflang -O0 -fcheck=leaks %s -o slow && ./slow 2>&1 | FileCheck %s --implicit-check-not=leak:
! RUN: %rflang -O2 -fcheck=everything %s -o fast && ./fast 2>&1 | FileCheck %s --implicit-check-not=leak:
! RUN: ./fast stop 2>&1 | FileCheck %s --check-prefix=STOP --implicit-check-not=leak:
program leaks
  use, intrinsic :: iso_c_binding
  implicit none
  interface
    subroutine free(memory) bind(c)
      import
      type(c_ptr), value :: memory
    end subroutine
  end interface
  type :: node
    type(node), pointer :: next => null()
  end type
  type(node), pointer :: kept, ring
  type(node), allocatable :: holders(:)
  real, pointer :: buffer(:), middle(:), for_c
  type(c_ptr) :: handle
  integer :: i
  allocate (kept)
  allocate (kept%next)
  holders = [node(), node()]
  allocate (holders(2)%next)
  allocate (buffer(10))
  middle => buffer(4:)
  allocate (for_c)
  handle = c_loc(for_c)
  allocate (for_c)
  call free(c_loc(for_c))
  nullify (for_c)
  if (command_argument_count() > 0) call stop_early()
  do i = 1, 3
    ! CHECK: leaks.f90:[[@LINE+1]]: leak: nothing points to 2400 bytes in 3 allocations from here
    allocate (buffer(100*i))
  end do
  ! CHECK-DAG: leaks.f90:[[@LINE+1]]: leak: nothing points to 8 bytes in 1 allocation from here
  allocate (ring)
  ! CHECK-DAG: leaks.f90:[[@LINE+1]]: leak: nothing points to 8 bytes in 1 allocation from here
  allocate (ring%next)
  ring%next%next => ring
  nullify (buffer, ring)
contains
  subroutine stop_early()
    real, allocatable :: work(:)
    allocate (work(5))
    ! STOP: STOP early
    stop 'early'
  end subroutine
end program
