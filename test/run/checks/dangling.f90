! A pointer to what has ended is recognised, however much has been allocated since.
! RUN: %rflang -O0 -fcheck=dangling %s -o slow && %rflang -O2 -fcheck=everything %s -o fast
! RUN: seq 7 | xargs -n1 not ./slow 2>&1 | FileCheck %s
! RUN: seq 7 | xargs -n1 not ./fast 2>&1 | FileCheck %s
! RUN: ./fast 0
program dangling
  implicit none
  type :: bag
    real, allocatable :: items(:)
  end type
  real, pointer :: view(:), recent(:)
  real, allocatable, target :: list(:)
  type(bag), target :: one
  character(2) :: text
  integer :: n, i
  call get_command_argument(1, text)
  read (text, *) n
  list = [1, 2]
  view => list
  select case (n)
  case (1)
    ! CHECK: the target of the pointer 'view' belongs to a procedure or BLOCK that has ended
    call local(view, 2)
  case (2)
    ! CHECK: belongs to a procedure or BLOCK that has ended
    block
      real, target :: inner(2)
      inner = 1
      view => inner
    end block
  case (3)
    ! CHECK: belongs to a procedure or BLOCK that has ended
    call lend(view)
  case (4)
    ! CHECK: the target of the pointer 'view' has been deallocated
    list = [list, 3.0]
  case (5)
    ! CHECK: has been deallocated
    one = bag([1, 2])
    view => one%items
    call assign(one, bag([1, 2, 3]))
  case (6)
    ! CHECK: has been deallocated
    view => list(2:)
    deallocate (list)
  case (7)
    ! CHECK: :[[@LINE+2]]: runtime error: the target of the pointer 'view' belongs
    call local(view, 2)
    if (associated(view)) stop
  end select
  do i = 1, 300000
    call local(recent, 1 + mod(i, 200))
  end do
  print *, view(1)
contains
  subroutine local(p, length)
    real, pointer, intent(out) :: p(:)
    integer, intent(in) :: length
    real, target :: work(length)
    work = 1
    p => work
  end subroutine

  subroutine lend(p)
    real, pointer, intent(out) :: p(:)
    real :: plain(2)
    plain = 1
    call keep(p, plain)
  end subroutine

  subroutine keep(p, given)
    real, pointer, intent(out) :: p(:)
    real, target :: given(:)
    p => given
  end subroutine

  subroutine assign(to, from)
    type(bag), intent(inout) :: to
    type(bag), intent(in) :: from
    to = from
  end subroutine
end program
