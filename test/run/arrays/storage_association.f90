! RUN: %run_program
! Two names for the same storage, which no EQUIVALENCE or pointer gives away.
module first_layout
  implicit none
  integer :: head, tail(5)
  common /used/ head, tail
contains
  pure function reversed(x)
    integer, intent(in) :: x(5)
    integer :: reversed(5), i
    do i = 1, 5
      reversed(i) = x(6 - i)
    end do
  end function
end module

subroutine by_use(i)
  use first_layout, only: tail
  implicit none
  integer, intent(in) :: i
  integer :: whole(6)
  common /used/ whole
  whole = [1, 2, 3, 4, 5, 6]
  tail = whole(1:5) + 10
  if (any(whole /= [1, 11, 12, 13, 14, 15])) error stop 1
  whole(i + 1) = 7
  tail(i) = 8
  if (whole(i + 1) /= 8) error stop 2
end subroutine

subroutine by_host(i)
  implicit none
  integer, intent(in) :: i
  integer :: whole(6)
  common /hosted/ whole
  call inner
contains
  subroutine inner
    integer :: head, tail(5)
    common /hosted/ head, tail
    whole = [1, 2, 3, 4, 5, 6]
    tail = whole(1:5) + 10
    if (any(whole /= [1, 11, 12, 13, 14, 15])) error stop 3
    whole(i + 1) = 7
    tail(i) = 8
    if (whole(i + 1) /= 8) error stop 4
  end subroutine
end subroutine

function by_entry(i) result(r)
  use first_layout, only: reversed
  implicit none
  integer, intent(in) :: i
  integer :: r(5), s(5)
  entry other_entry(i) result(s)
  r = [1, 2, 3, 4, 5]
  r(2:) = s(:4)
  if (any(r /= [1, 1, 2, 3, 4])) error stop 5
  r = reversed(s)
  if (any(r /= [4, 3, 2, 1, 1])) error stop 6
  call inner
contains
  subroutine inner
    r(i) = 7
    s(i) = 8
    if (r(i) /= 8) error stop 7
  end subroutine
end function

function by_entry_alone() result(r)
  use first_layout, only: reversed
  implicit none
  integer :: r(5), s(5)
  entry other_entry_alone() result(s)
  r = [1, 2, 3, 4, 5]
  r = reversed(s)
end function

program storage_association
  implicit none
  interface
    function by_entry(i)
      integer, intent(in) :: i
      integer :: by_entry(5)
    end function
    function by_entry_alone()
      integer :: by_entry_alone(5)
    end function
  end interface
  integer, volatile :: two = 2
  call by_use(two)
  call by_host(two)
  if (any(by_entry(two) /= [4, 8, 2, 1, 1])) error stop 8
  if (any(by_entry_alone() /= [5, 4, 3, 2, 1])) error stop 9
end program
