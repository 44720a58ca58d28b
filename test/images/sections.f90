! Coindexed sections in every place where a variable may stand.
! RUN: %run_program
! RUN: %run_images
program sections
  implicit none
  type pair
    integer(1) :: tag
    real(8) :: weight
  end type
  integer :: grid(4, 5)[*], model(4, 5), i, j, me, n, left, right
  real, allocatable :: line(:)[:]
  complex :: z(2)[*]
  character(6) :: words(3)[*]
  character(20) :: text
  type(pair) :: pairs(3)[*]
  logical :: flags(4)[*]
  me = this_image(); n = num_images()
  left = modulo(me - 2, n) + 1; right = modulo(me, n) + 1
  allocate (line(0:9)[*], source=[(real(100 * me + i), i = 0, 9)])
  if (line(9)[right] /= 100 * right + 9) error stop 1
  grid = of_image(me)
  z = cmplx(me, -me)
  words = ['alpha ', 'beta  ', 'gamma ']
  words(2)(6:6) = achar(48 + me)
  pairs = [(pair(i, me * i), i = 1, 3)]
  flags = [.true., .false., me == 1, .true.]
  model = of_image(right)
  sync all

  if (any(grid(:, :)[right] /= model) .or. any(grid(4:1:-2, 2:4)[right] /= model(4:1:-2, 2:4))) error stop 2
  if (any(grid([3, 1, 3], 2:5:3)[right] /= model([3, 1, 3], 2:5:3))) error stop 3
  if (size(grid(3:2, :)[right]) /= 0 .or. sum(grid(3:2, :)[right]) /= 0) error stop 4
  if (any(matmul(grid(:, :4)[right], grid(:, 5)[right]) /= matmul(model(:, :4), model(:, 5)))) error stop 5
  if (any(z(:)[right]%im /= -right) .or. any(pairs(:)[right]%weight /= [1, 2, 3] * right)) error stop 6
  if (len(trim(words(2)[right])) /= 6 .or. any(words(:)[right](2:3) /= ['lp', 'et', 'am'])) error stop 7
  if (transfer(line(0)[right], 0) /= transfer(100.0 * right, 0)) error stop 8
  if (count(flags(:)[1]) /= 3 .or. total(grid(2, :)[right]) /= sum(model(2, :))) error stop 9
  write (text, '(3i4, a)') (grid(i, i)[right], i = 1, 3), words(1)[right]
  if (text(13:) /= 'alpha' .or. text(9:12) /= numeral(model(3, 3))) error stop 10
  sync all

  grid(1, :)[right] = -me
  grid([4, 2], [5, 1])[right] = reshape([1.5, 2.5, 3.5, 4.5], [2, 2])
  if (grid(2, 1)[right] /= 4) error stop 11
  where (grid(3, :)[right] > 100 * right + 33) grid(3, :)[right] = 0
  call double(line(::3)[right])
  call increment(pairs(:)[right]%weight)
  words(1)[right] = 'a longer one'
  words(3)[right](2:) = 'o'
  z(2)[right]%re = 7
  text = '5 6'
  read (text, *) grid(2, 2:3)[right]
  sync all
  model = of_image(me)
  model(1, :) = -left
  model([4, 2], [5, 1]) = reshape([1, 2, 3, 4], [2, 2])
  model(3, 4:) = 0
  model(2, 2:3) = [5, 6]
  if (any(grid /= model)) error stop 12
  if (any(line /= [(merge(2, 1, mod(i, 3) == 0) * (100 * me + i), i = 0, 9)])) error stop 13
  if (any(pairs%weight /= [1, 2, 3] * me + 1) .or. any(pairs%tag /= [1, 2, 3])) error stop 14
  if (words(1) /= 'a long' .or. words(3) /= 'go' .or. z(2) /= cmplx(7, -me)) error stop 15

  ! All that is read is read before anything is written.
  grid(:, 1) = [2, 3, 4, 1]
  sync all
  forall (i = 1:4) grid(grid(i, 1)[right], 1)[right] = 10 * i
  line(1:)[right] = line(:8)[right]
  sync all
  if (any(grid(:, 1) /= [40, 10, 20, 30]) .or. line(9) /= 100 * me + 8) error stop 16

  ! Each image changes its own part of what all of them pass.
  if (me == 1) line = 0
  sync all
  call mark(line(:)[1])
  sync all
  if (me == 1 .and. any(line(1:n) /= [(i, i = 1, n)])) error stop 17
  if (me == 1) print '(a)', 'ok'
contains
  pure function of_image(image)
    integer, intent(in) :: image
    integer :: of_image(4, 5)
    of_image = reshape([((100 * image + 10 * i + j, i = 1, 4), j = 1, 5)], [4, 5])
  end function
  integer function total(list)
    integer, intent(in) :: list(5)
    total = sum(list)
  end function
  character(4) function numeral(number)
    integer, intent(in) :: number
    write (numeral, '(i4)') number
  end function
  subroutine double(list)
    real :: list(:)
    list = 2 * list
  end subroutine
  elemental subroutine increment(x)
    real(8), intent(inout) :: x
    x = x + 1
  end subroutine
  subroutine mark(list)
    real :: list(0:)
    list(me) = me
  end subroutine
end program
