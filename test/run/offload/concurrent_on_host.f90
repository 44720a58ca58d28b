! REQUIRES: libomptarget
! RUN: %rflang %offload -fdo-concurrent-to-openmp=device -O2 %s 2>&1 | FileCheck %s
! RUN: env OMP_TARGET_OFFLOAD=mandatory ./a.out
program concurrent_on_host
  implicit none
  type cell
    integer, allocatable :: u(:)
    integer, pointer :: p => null()
  end type
  type(cell) :: cells(3)
  integer, target :: values(3) = [4, 5, 6]
  integer :: found(3), i
  integer, save :: factor = 1
  !$omp declare target(factor)
  ! CHECK: runs on the host, since it may change what is allocated or associated in 'cells'
  do concurrent (i = 1:3)
    cells(i)%u = [i, i]
    cells(i)%p => values(i)
  end do
  ! CHECK: runs on the host, since 'cells' has a pointer component that it may follow without naming it
  do concurrent (i = 1:3)
    found(i) = total(cells(i))
  end do
  if (any(found /= [6, 9, 12])) error stop 1
  factor = 2
  ! CHECK: runs on the host, since 'factor' is in DECLARE TARGET, so the device has a value of its own
  do concurrent (i = 1:3)
    found(i) = factor * i
  end do
  if (any(found /= [2, 4, 6])) error stop 2
contains
  pure integer function total(one)
    type(cell), intent(in) :: one
    total = sum(one%u) + one%p
  end function
end program
