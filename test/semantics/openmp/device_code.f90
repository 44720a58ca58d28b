! What a kernel cannot do. Each message comes with the region that leads there.
! REQUIRES: x86_64-host, nvptx-registered-target
! RUN: not %rflang -fopenmp --offload-arch=sm_80 -fmax-errors=0 -c %s 2>&1 | FileCheck %s --implicit-check-not=error:
module shapes
  type shape
  contains
    procedure, nopass :: draw
  end type
  type, extends(shape) :: circle
  end type
  integer :: on_host
contains
  subroutine draw
  end subroutine

  subroutine count_up
    ! CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a procedure on a device cannot reach 'on_host'; pass it as an argument, or name it in DECLARE TARGET
    on_host = on_host + 1
  end subroutine

  subroutine module_variable
    ! CHECK-DAG: :[[@LINE+1]]:{{.*}} note: this runs it on the device
    !$omp target
    call count_up
    !$omp end target
  end subroutine

  subroutine polymorphic(s, n)
    class(shape) :: s
    !$omp target map(n)
    ! CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a device cannot call a procedure through a pointer or a polymorphic object
    call s%draw
    ! CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a device cannot tell the dynamic type of an object
    select type (s)
    class is (circle)
      n = 1
    end select
    !$omp end target
  end subroutine
end module

subroutine output
  !$omp target
  ! CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a device cannot do input or output
  print *, 1
  !$omp end target
end subroutine

subroutine host_association(n)
  !$omp target
  call inner
  !$omp end target
contains
  subroutine inner
    ! CHECK-DAG: :[[@LINE+1]]:{{.*}} error: an internal procedure on a device cannot reach the variables of its host
    n = 1
  end subroutine
end subroutine

subroutine internal_argument(n)
  !$omp target
  ! CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a device cannot take the address of an internal procedure
  call apply(inner)
  !$omp end target
contains
  subroutine inner
    n = 1
  end subroutine
end subroutine

subroutine detached
  use omp_lib
  integer(omp_event_handle_kind) :: event
  !$omp target
  ! CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a device cannot run a task with DETACH
  !$omp task detach(event)
  !$omp end task
  !$omp end target
end subroutine

subroutine host_routines(a)
  use omp_lib
  real :: a(2)
  !$omp target
  ! CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a device cannot call 'omp_set_default_device'
  call omp_set_default_device(0)
  ! CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a device cannot do this, since it lacks the runtime's 'random_
  call random_number(a)
  !$omp end target
end subroutine

subroutine wide(a)
  real(16) :: a(2)
  !$omp target
  ! CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a GPU has no reals of kind 10 or 16
  a(1) = 2 * a(2)
  !$omp end target
end subroutine

subroutine keeper
  !$omp declare target
  integer, save :: own
  !$omp threadprivate(own)
  ! CHECK-DAG: :[[@LINE+1]]:{{.*}} error: a device has no storage that each thread keeps between calls
  own = own + 1
end subroutine

subroutine thread_storage
  !$omp target
  call keeper
  !$omp end target
end subroutine

subroutine widely_aligned()
  real, allocatable :: a(:)
  !NOTE: this runs it on the device
  !$omp target private(a)
  !$omp allocate(a) allocator(1) align(64)
  !ERROR: not yet implemented: on a device, a program's own allocator, or an ALIGN of more than 16 bytes for the heap
  allocate(a(3))
  !$omp end target
end subroutine
