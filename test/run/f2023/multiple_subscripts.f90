! A vector gives the subscripts, or the triplets, of several dimensions.
! RUN: %run_program -fcheck=bounds
implicit none
integer, parameter :: small(2, 2) = reshape([1, 2, 3, 4], [2, 2]), corner = small(@[2, 2])
integer, parameter :: places(2, 2) = reshape([2, 1, 1, 2], [2, 2]), picked(2) = [(small(@places(:, i)), integer :: i = 1, 2)]
integer :: cube(3, 4, 5), place(2), low(3), calls, i, single
character(3) :: words(2, 2)

cube = reshape([(i, i = 1, 60)], shape(cube))
place = [2, 3]
if (corner /= 4 .or. cube(@place, 4) /= cube(2, 3, 4) .or. cube(1, @place) /= cube(1, 2, 3)) error stop 1
if (cube(@maxloc(cube)) /= 60 .or. any(picked /= [2, 3])) error stop 2
low = [1, 2, 3]
if (any(cube(@low:low + 1) /= cube(1:2, 2:3, 3:4))) error stop 3
if (any(cube(@low:) /= cube(:, 2:, 3:)) .or. any(cube(@::low) /= cube(:, ::2, ::3))) error stop 4
if (any(cube(@2:place + 1, 5) /= cube(2:3, 2:4, 5))) error stop 5

calls = 0
cube(@counted()) = -1
if (calls /= 1 .or. cube(1, 2, 3) /= -1) error stop 6
i = sum(cube(@counted():counted()))
if (calls /= 3) error stop 7

do i = 1, 3
  low = i
  cube(@low) = cube(@low(3:1:-1)) * 0
end do
if (any([(cube(@[i, i, i]), i = 1, 3)] /= 0)) error stop 8
words = 'abc'
words(@place - 1)(2:2) = '-'
if (words(1, 2) /= 'a-c') error stop 9
single = 7
if (single(@[integer ::]) /= 7) error stop 10
contains
  function counted()
    integer :: counted(3)
    calls = calls + 1
    counted = [1, 2, 3]
  end function
end
