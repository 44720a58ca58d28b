! RUN: %run_program
! Internal procedures see the instance of their host that named them, even when called from elsewhere.
module hosts
  implicit none
  abstract interface
    integer function getter()
    end function
  end interface
contains
  recursive integer function levels(depth, outer) result(digits)
    integer, intent(in) :: depth
    procedure(getter), optional :: outer
    if (depth < 4) then
      digits = levels(depth + 1, through_sibling)
    else
      digits = own()
    end if
  contains
    recursive integer function own()
      own = depth
      if (present(outer)) own = own + 10*outer()
    end function
    recursive integer function through_sibling()
      procedure(getter), pointer :: sibling
      sibling => own
      through_sibling = sibling()
    end function
  end function

  function described(values, label, n) result(text)
    real, intent(in) :: values(0:)
    character(*), intent(in) :: label
    integer, intent(in) :: n
    character(:), allocatable :: text
    character(n) :: padded(2:n)
    class(*), allocatable :: anything
    anything = n
    call inside
  contains
    subroutine inside
      padded = label
      text = padded(n)//achar(iachar('0') + nint(values(1)))
      select type (anything)
      type is (integer)
        text = text//achar(iachar('0') + anything + lbound(padded, 1))
      end select
    end subroutine
  end function
end module

program internal
  use hosts
  implicit none
  real :: values(5) = [1, 2, 3, 4, 5]
  integer :: i
  do i = 1, 2000
    if (levels(1) /= 1234) error stop 1
  end do
  if (described(values(::2), 'ab', 3) /= 'ab 35') error stop 2
end program
