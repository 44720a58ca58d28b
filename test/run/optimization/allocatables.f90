! RUN: %run_program
! Allocatables are taken to be apart from each other, except where their data changes hands.
module holders
  implicit none
  type holder
    integer, allocatable :: v(:)
  end type
  integer, allocatable :: first(:), second(:)
  integer, volatile :: one = 1, two = 2
contains
  function filled(n) result(made)
    integer, intent(in) :: n
    type(holder) :: made
    allocate (made%v(3))
    made%v(one) = n
  end function

  function sized(n) result(zeros)
    integer, intent(in) :: n(:)
    integer :: zeros(n(two))
    zeros = 0
  end function

  subroutine from_temporaries(x)
    type(holder), intent(inout) :: x
    type(holder) :: y
    integer :: i
    do i = 1, 3
      x = holder([i, 2*i, 3*i])
      if (x%v(two) /= 2*i) error stop 1
      y = filled(i)
      if (y%v(one) /= i) error stop 2
      y%v(two) = 7*i
      x = y
      if (x%v(two) /= 7*i) error stop 3
    end do
  end subroutine

  ! The caller evaluates the extent of the result, from data that it knows by another name.
  subroutine in_specification(n)
    integer, intent(inout) :: n(:)
    integer :: i
    do i = 1, 4
      n(one + 1) = i
      if (size(sized(n)) /= i) error stop 4
    end do
  end subroutine

  subroutine through_pointer
    type(holder), target :: x
    integer, pointer :: p(:)
    integer :: i
    x%v = [0, 0, 0]
    p => x%v
    do i = 1, 4
      p(one) = i
      x%v(two) = x%v(two - 1)
      if (p(one + 1) /= i) error stop 5
    end do
  end subroutine

  subroutine by_association(x)
    type(holder), intent(inout) :: x
    integer :: i
    associate (whole => x, part => x%v)
      do i = 1, 4
        part(one) = i
        whole%v(two) = x%v(one)
        if (part(two) /= i) error stop 6
      end do
    end associate
  end subroutine

  function pair(n)
    integer, intent(in) :: n
    integer, allocatable :: pair(:)
    pair = [n, n]
  end function

  subroutine refill
    first = pair(5)
  end subroutine

  ! A value of the same shape goes into the storage that an associate name stands for.
  subroutine from_results
    integer, allocatable :: own(:)
    own = pair(1)
    first = pair(1)
    associate (x => own, y => first)
      own = pair(4)
      call refill
      second = pair(6)
      if (any(x /= 4) .or. any(y /= 5)) error stop 11
    end associate
  end subroutine
end module

program allocatables
  use holders
  implicit none
  type(holder) :: x
  real, allocatable :: a(:, :), b(:, :)
  integer :: i
  call from_temporaries(x)
  call in_specification(x%v)
  call through_pointer
  call from_results
  call by_association(x)

  ! Whole arrays run as one loop, and sections of them do not.
  a = reshape([(real(i), i = 1, 120)], [3*one, 40])
  b = a
  a = 2*a + b
  if (any(a /= 3*b)) error stop 7
  a(:2, :) = b(2:, :)
  if (any(a(3, :) /= 3*b(3, :)) .or. any(a(1, :) /= b(2, :))) error stop 8
  a = b
  a(:, 2:) = a(:, :39) + 1
  if (any(a(:, 2:) /= b(:, :39) + 1)) error stop 9
  a = b + spread(b(:, 1), 2, 40)
  if (a(2, 40) /= 121) error stop 10
end program
