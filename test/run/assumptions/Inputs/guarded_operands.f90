integer function signed(x, flip)
  integer :: x
  logical, optional :: flip
  signed = x
  if (present(flip) .and. flip) signed = -x
end function

logical function is_positive(p)
  integer, pointer :: p
  is_positive = p > 0 .and. associated(p)
end function

logical function is_empty(a)
  real, allocatable :: a(:)
  is_empty = .not. allocated(a) .or. a(1) == 0
end function

integer function multiples(steps, every)
  integer :: steps, every
  multiples = 0
  do i = 1, steps
    if (every > 0 .and. mod(i, every) == 0) multiples = multiples + 1
  end do
end function

integer function bin_of(x)
  real, parameter :: edge(5) = [1, 2, 5, 10, 20]
  bin_of = 0
  do i = 1, 5
    if (x >= edge(i) .and. (i == 5 .or. x < edge(i + 1))) bin_of = i
  end do
end function

integer function place_for(x)
  real, parameter :: sorted(4) = [1, 2, 5, 10]
  j = 4
  do while (sorted(j) > x .and. j >= 1)
    j = j - 1
  end do
  place_for = j + 1
end function

integer function divisible(n, a, b)
  integer :: n, a(n), b(n)
  divisible = count(b /= 0 .and. mod(a, b) == 0)
end function

logical function is_steep(rise, run)
  is_steep = run /= 0 .and. rise / run > 2
end function

logical function is_counted(weight, n)
  type counter
    integer, pointer :: total => null()
  end type
  type(counter) :: idle
  associate (total => idle%total)
    is_counted = (weight > 0 .and. n > 0) .or. (associated(idle%total) .and. total > 0)
  end associate
end function

integer function marked(places, marks)
  integer :: places(3), marks(2)
  marked = count(places > 0 .and. marks(places) > 0)
end function

integer function runs(keys)
  integer :: keys(3), previous(2)
  runs = 0
  do i = 1, 3
    if (keys(i) /= previous(1) .or. keys(i) /= previous(2) .or. i == 1) runs = runs + 1
    previous = keys(i)
  end do
end function
