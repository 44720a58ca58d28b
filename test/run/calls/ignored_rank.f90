! RUN: %run_program %S/Inputs/buffers.f90
! A buffer under IGNORE_TKR is contiguous however its dummy argument is declared, unless that has the letter C.
module buffers
  implicit none
  type :: anything
    character :: byte
  end type
  interface
    subroutine as_scalar(buffer, count) bind(c, name='double_all')
      integer :: count
      real :: buffer
      !dir$ ignore_tkr buffer
    end subroutine
    subroutine as_assumed_type(buffer, count) bind(c, name='double_all')
      !gcc$ attributes no_arg_check :: buffer
      type(*) :: buffer
      integer :: count
    end subroutine
    subroutine as_structures(buffer, count)
      import
      !dir$ ignore_tkr (tkr) buffer
      type(anything) :: buffer(*)
      integer :: count
    end subroutine
    subroutine in_place(buffer, count) bind(c, name='double_all')
      !dir$ ignore_tkr (tkrc) buffer
      real :: buffer(*)
      integer :: count
    end subroutine
  end interface
end module

program main
  use buffers
  implicit none
  type :: pair
    integer :: first, second
  end type
  integer :: v(4), m(2, 2)
  type(pair) :: pairs(3)

  v = 1
  call as_scalar(v(1::2), 2)
  if (any(v /= [2, 1, 2, 1])) error stop 1
  call as_assumed_type(v(4:1:-2), 2)
  if (any(v /= 2)) error stop 2
  m = 1
  call of_any_rank(m(2, :))
  if (any(m(1, :) /= 1) .or. any(m(2, :) /= 2)) error stop 3
  pairs = pair(1, 3)
  call as_structures(pairs(1::2), 4)
  if (any(pairs%first /= [2, 1, 2]) .or. any(pairs%second /= [6, 3, 6])) error stop 4
  call as_scalar(pairs%second, 3)
  if (any(pairs%first /= [2, 1, 2]) .or. any(pairs%second /= [12, 6, 12])) error stop 5
  call in_place(v(1::2), 2)
  if (any(v /= [4, 4, 2, 2])) error stop 6
contains
  subroutine of_any_rank(a)
    integer :: a(..)
    call as_scalar(a, size(a))
  end subroutine
end program
