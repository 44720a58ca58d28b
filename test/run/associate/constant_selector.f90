! RUN: %run_program
! Defining the value of a selector through an argument is not standard, but programs rely on it.
program constant_selector
  implicit none
  type :: counter
    integer :: n = 0
  end type
  integer :: i
  do i = 1, 2
    associate (fresh => counter())
      call advance(fresh)
      if (fresh%n /= 1) error stop 1
    end associate
  end do
contains
  subroutine advance(item)
    type(counter) :: item
    item%n = item%n + 1
  end subroutine
end program
