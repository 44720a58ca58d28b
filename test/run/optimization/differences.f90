! RUN: %rflang -O2 %s -o program && ./program
! RUN: %rflang -O3 -ffast-math %s -o program && ./program
! Each copy of an unrolled body may have a total of its own. Those are added, whatever the body does.
integer function whole_loop(a) result(total)
  implicit none
  integer :: a(1024), i
  total = 0
  do i = 1, 1024
    total = total - a(i)
  end do
end function

integer function unrolled_loop(a, n) result(total)
  implicit none
  integer :: n, a(n), i
  total = 0
  !dir$ unroll 4
  do i = 1, n
    total = total - a(i)
  end do
end function

program differences
  implicit none
  integer, external :: whole_loop, unrolled_loop
  integer, volatile :: first = 1
  integer :: a(1024), i
  a = [(i * first, i = 1, 1024)]
  if (whole_loop(a) /= -524800) error stop 1
  if (unrolled_loop(a, 1000 * first) /= -500500) error stop 2
end program
