! RUN: %run_program
! Large automatic arrays, temporaries and local variables fit in the default stack, and no loop grows it.
program stack
  implicit none
  integer :: i, total
  if (automatic(3000000) /= 3000001) error stop 1
  if (nested(12) /= 78) error stop 2
  total = 0
  do i = 1, 200000
    block
      integer :: scratch(mod(i, 200) + 1)
      scratch = 1
      total = total + count(ramp(size(scratch)) == scratch)
      if (i > 0) cycle
    end block
  end do
  if (total /= 200000) error stop 3
contains
  integer function automatic(n)
    integer, intent(in) :: n
    integer :: work(n)
    work = ramp(n)
    work = work(n:1:-1) + work
    automatic = minval(work)
  end function
  function ramp(n)
    integer, intent(in) :: n
    integer :: ramp(n), k
    ramp = [(k, k=1, n)]
  end function
  ! Every procedure is recursive since Fortran 2018.
  integer function nested(depth) result(total)
    integer, intent(in) :: depth
    integer :: large(300000)
    large = depth
    total = 0
    if (depth > 1) total = nested(depth - 1)
    total = total + maxval(large)
  end function
end program
