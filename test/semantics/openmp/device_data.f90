! Data that cannot get to a device.
! REQUIRES: x86_64-host
! RUN: %check_diagnostics %s %offload -c
subroutine cray_pointee(address)
  real :: a(4)
  pointer (address, a)
  !ERROR: not yet implemented: a Cray pointee in a target region
  !$omp target
  a = 0
  !$omp end target
end subroutine

subroutine component_address
  type box
    real, allocatable :: a(:)
  end type
  type(box) :: b
  !ERROR: not yet implemented: the address on a device of a component
  !$omp target data use_device_addr(b%a)
  !$omp end target data
end subroutine

subroutine recursive_type
  type chain
    type(chain), allocatable :: next
  end type
  type(chain) :: c
  !ERROR: not yet implemented: mapping all of an object of the recursive type 'chain'
  !$omp target enter data map(to: c)
end subroutine

subroutine recursive_mapper
  type ring
    type(ring), pointer :: next
  end type
  !$omp declare mapper(ring :: x) map(x, x%next)
  type(ring) :: r
  !ERROR: not yet implemented: mapping all of an object of the recursive type 'ring'
  !ERROR: not yet implemented: a mapper that leads back to its own type
  !$omp target enter data map(to: r)
end subroutine

subroutine function_result
  interface
    function place()
      real, pointer :: place(:)
    end function
  end interface
  !ERROR: not yet implemented: mapping the target of a function's result
  !$omp target enter data map(to: place())
end subroutine

subroutine dummy_procedure(work)
  external work
  !ERROR: a device cannot call 'work', which stands for a procedure on the host
  !$omp target
  call work
  !$omp end target
end subroutine
