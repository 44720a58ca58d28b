! An assigned GO TO without a list reaches the labels of the constructs that it is in, and of no others.
! RUN: %run_program -w
program assigned
  integer :: total = 0
  call branches(2)
  if (total /= 11) error stop 1
contains
  subroutine branches(n)
    integer :: label
    integer, allocatable :: values(:)
    assign 10 to label
    if (n > 0) go to label
    error stop 2
10  block
      integer :: automatic(n)
      automatic = 3
      assign 20 to label
      go to label
      error stop 3
20    total = total + sum(automatic)
      assign 30 to label
      go to label
    end block
    error stop 4
30  values = [1, 2]
    associate (shifted => values + 1)
      assign 40 to label
      go to label
      error stop 5
40    total = total + sum(shifted)
    end associate
  end subroutine
end program
