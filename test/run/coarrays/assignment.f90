! RUN: %run_program
! Assignment leaves the cobounds of an allocatable coarray alone.
module sources
  implicit none
  type list
    integer, allocatable :: items(:)
  end type
  type holder
    type(list), allocatable :: shared[:]
  end type
contains
  function numbers()
    integer, allocatable :: numbers(:)
    numbers = [1, 2, 3]
  end function
  function pair()
    type(list), allocatable :: pair
    pair = list([4, 5])
  end function
end module

program assignment
  use sources
  implicit none
  integer, allocatable :: a(:)[:, :]
  type(holder) :: x, y
  allocate (a(3)[2:4, 5:*], x%shared[7:*], y%shared[9:*])
  a = numbers()
  if (any(a /= [1, 2, 3]) .or. any(lcobound(a) /= [2, 5])) error stop 1
  y%shared = pair()
  if (any(y%shared%items /= [4, 5]) .or. lcobound(y%shared, 1) /= 9) error stop 2
  x = y
  y%shared%items = 0
  if (any(x%shared%items /= [4, 5]) .or. lcobound(x%shared, 1) /= 7) error stop 3
end program
