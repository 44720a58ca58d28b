! What a procedure does to coindexed data has been done when it returns.
! RUN: %run_images
module tickets
  implicit none
  type :: ticket
    integer :: number
  end type
  integer :: issued[*] = 0, assigned[*] = 0, next
  interface assignment(=)
    module procedure assign
  end interface
contains
  integer function take(counter)
    integer, intent(inout) :: counter
    counter = counter + 1
    take = counter
  end function

  impure elemental subroutine assign(to, from)
    type(ticket), intent(inout) :: to
    type(ticket), intent(in) :: from
    to%number = from%number
    assigned[next] = assigned[next] + 1
  end subroutine
end module

program write_back
  use tickets
  implicit none
  type(ticket) :: row(4)[*]
  next = modulo(this_image(), num_images()) + 1
  row%number = [1, 2, 3, 4]
  sync all
  associate (own => take(issued[next]))
    sync all
    if (own /= 1 .or. issued /= 1) error stop 1
    sync all
    issued[next] = 20
  end associate
  where ([1, 2, 3, 4] > 0) row(:)[next] = row(4:1:-1)[next]
  sync all
  if (issued /= 20 .or. assigned /= 4 .or. any(row%number /= [4, 3, 2, 1])) error stop 2
  if (this_image() == 1) print *, 'ok'
end program
