! RUN: %run_program
! What is finalized, when, and in which order.
module tracked
  implicit none
  character(:), allocatable :: trace
  type part
    character :: tag = '-'
  contains
    final :: end_part, end_parts
  end type
  type, extends(part) :: whole
    type(part) :: inner
    type(part), allocatable :: extra
  contains
    final :: end_whole
  end type
contains
  subroutine end_part(it)
    type(part), intent(inout) :: it
    trace = trace//it%tag
  end subroutine
  subroutine end_parts(them)
    type(part), intent(inout) :: them(:)
    trace = trace//'['//them(1)%tag//']'
  end subroutine
  subroutine end_whole(it)
    type(whole), intent(inout) :: it
    trace = trace//'W'//it%tag
  end subroutine
  type(part) function made(tag)
    character, intent(in) :: tag
    made%tag = tag
  end function
  subroutine renew(it)
    class(part), intent(out) :: it
    trace = trace//'>'//it%tag
  end subroutine
  subroutine expect(wanted, code)
    character(*), intent(in) :: wanted
    integer, intent(in) :: code
    if (trace /= wanted) error stop code
    trace = ''
  end subroutine
end module

program finalization
  use tracked
  implicit none
  type(part) :: kept
  type(part), allocatable :: several(:)
  class(part), allocatable :: any
  integer :: i

  trace = ''
  kept%tag = 'k'
  kept = made('m')
  call expect('km', 1)
  call renew(kept)
  call expect('m>-', 2)
  allocate (several(2))
  deallocate (several)
  call expect('[-]', 3)
  allocate (whole :: any)
  select type (any)
  type is (whole)
    allocate (any%extra)
    any%tag = 'p'; any%inner%tag = 'i'; any%extra%tag = 'e'
  end select
  deallocate (any)
  call expect('Wpiep', 4)
  do i = 1, 3
    block
      type(part) :: local
      local%tag = achar(iachar('0') + i)
      if (i == 1) cycle
      if (i == 2) goto 10
    end block
  end do
10 call expect('12', 5)
  deallocate (trace)
end program
