! RUN: %run_program %S/Inputs/unused_arguments.f90
! An argument that is never used is never loaded, though it is absent, unallocated or disassociated.
program unused_arguments
  implicit none
  interface
    subroutine add_to_assumed_shape(wanted, offsets, x)
      logical :: wanted(:)
      real(8) :: offsets(:), x(:)
    end subroutine
  end interface
  logical :: wanted(50) = .false.
  real(8) :: x(50) = 1
  real(8), pointer :: nothing => null()
  real(8), allocatable :: unallocated
  call update
  call pass_on
  call add_where(50, wanted, nothing, x)
  call add_where(50, wanted, unallocated, x)
  call choose(.false., nothing, x(1))
  if (any(x /= 1)) error stop 1
  wanted(7::9) = .true.
  call update(2d0, x)
  if (any(x /= merge(6, 1, wanted))) error stop 2
contains
  subroutine pass_on(offsets)
    real(8), allocatable, optional :: offsets(:)
    call add_to_assumed_shape(wanted, offsets, x)
  end subroutine

  subroutine update(offset, offsets)
    real(8), optional :: offset, offsets(:)
    call add_where(50, wanted, offset, x)
    if (present(offsets)) then
      call add_to_assumed_shape(wanted, (offsets), x)
    else
      call add_to_assumed_shape(wanted, offsets, x)
    end if
  end subroutine
end program
