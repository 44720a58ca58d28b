! RUN: %run_program
! A function may fill the assigned variable directly only where it cannot also read that variable.
module reversal
  implicit none
  integer :: global(3) = [1, 2, 3]
  abstract interface
    integer function source(i)
      integer, intent(in) :: i
    end function
  end interface
contains
  function reversed(list)
    integer, intent(in) :: list(:)
    integer :: reversed(size(list)), i
    do i = 1, size(list)
      reversed(i) = list(size(list) + 1 - i)
    end do
  end function
  function reversed_twice(list)
    integer, intent(in) :: list(:)
    integer :: reversed_twice(size(list))
    reversed_twice = reversed(list)
    reversed_twice = reversed(reversed_twice)
  end function
  function global_reversed()
    integer :: global_reversed(3)
    global_reversed = reversed(global)
  end function
  function fetched(element)
    procedure(source) :: element
    integer :: fetched(3), i
    do i = 1, 3
      fetched(i) = element(4 - i)
    end do
  end function
  subroutine through_host
    integer :: list(3)
    list = [1, 2, 3]
    list = fetched(element)
    if (any(list /= [3, 2, 1])) error stop 5
  contains
    integer function element(i)
      integer, intent(in) :: i
      element = list(i)
    end function
  end subroutine
end module

program result_in_place
  use reversal
  implicit none
  integer :: a(3), b(0:2)
  a = [1, 2, 3]
  b = reversed_twice(a)
  if (any(b /= a)) error stop 1
  a = reversed(a)
  if (any(a /= [3, 2, 1])) error stop 2
  associate (same => a(:))
    a = reversed(same)
  end associate
  if (any(a /= [1, 2, 3])) error stop 3
  global = global_reversed()
  if (any(global /= [3, 2, 1])) error stop 4
  call through_host
end program
