! RUN: %run_program
! A coarray component keeps its cobounds when its structure is assigned through a temporary.
module grids
  implicit none
  type :: grid
    integer, allocatable :: cells(:)[:, :]
  end type
  type :: model
    type(grid) :: inner
  end type
contains
  subroutine assign(to, from)
    type(model), target :: to, from
    to = from
  end subroutine
end module

program main
  use grids
  implicit none
  type(model), target :: a, b
  allocate (a%inner%cells(2)[3:4, 7:*], b%inner%cells(2)[-1:1, 5:*])
  a%inner%cells = 1
  b%inner%cells = 2
  a = (a)
  if (any(lcobound(a%inner%cells) /= [3, 7])) error stop 1
  a = (b)
  if (any(lcobound(a%inner%cells) /= [3, 7]) .or. any(a%inner%cells /= 2)) error stop 2
  call assign(b, a)
  if (any(lcobound(b%inner%cells) /= [-1, 5]) .or. ucobound(b%inner%cells, 1) /= 1) error stop 3
end program
