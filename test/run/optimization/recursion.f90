! RUN: %run_program
! RUN: %rflang -O2 -g %s -o debug && ./debug
! The base case of a recursion is inlined, but nothing that comes before its test happens twice.
module trees
  implicit none
  type link
    type(node), pointer :: to => null()
  end type
  type node
    integer :: weight = 1
    type(link) :: child(4)
  end type
  integer :: visits = 0
contains
  recursive subroutine grow(root, depth)
    type(node), pointer :: root
    integer, value :: depth
    integer :: k
    allocate (root)
    if (depth == 0) return
    root%weight = 0
    do k = 1, 3
      call grow(root%child(k)%to, depth - 1)
    end do
  end subroutine

  recursive subroutine weigh(root, total)
    type(node), pointer, intent(in) :: root
    integer, intent(inout) :: total
    integer :: k
    if (root%weight > 0) then
      total = total + root%weight
    else
      do k = 1, 4
        if (associated(root%child(k)%to)) call weigh(root%child(k)%to, total)
      end do
    end if
  end subroutine

  recursive integer function counted(n) result(leaves)
    integer, value :: n
    visits = visits + 1
    leaves = 1
    if (n > 1) leaves = counted(n - 1) + 2*counted(n - 2) - 1
  end function

  recursive integer function ways(n) result(total)
    integer, value :: n
    total = 1
    if (n > 2) total = mod(ways(n - 1) + ways(n - 2) + ways(n - 3), 1000)
  end function
end module

program recursion
  use trees
  implicit none
  type(node), pointer :: root
  integer, volatile :: depth = 5
  integer :: total
  call grow(root, depth)
  total = 0
  call weigh(root, total)
  if (total /= 243) error stop 1
  if (counted(2*depth) /= 342) error stop 2
  if (visits /= 177) error stop 3
  if (ways(2*depth) /= 193) error stop 4
end program
