! The heat equation on a plate. Each image has a strip of columns, and a halo of one column on either side.
! docs/coarrays.md says how to build and run it.
program halo
  use, intrinsic :: iso_fortran_env, only: int64, real64
  implicit none
  integer, parameter :: points = 600, steps = 400
  real(real64), parameter :: pi = acos(-1.0_real64), rate = 0.2_real64, wave = 5*pi/(points + 1)
  real(real64), allocatable :: t(:, :)[:], next(:, :)
  real(real64) :: decay, worst, exchanging
  integer(int64) :: start, before, now, ticks, ticks_per_second
  integer, allocatable :: neighbours(:)
  integer :: me, images, width, i, j, step

  me = this_image()
  images = num_images()
  if (images > points) error stop 'There are more images than columns'
  width = width_of(me)
  neighbours = pack([me - 1, me + 1], [me > 1, me < images])

  ! A coarray has the same bounds on every image, so it takes the widest strip. The edges of the plate stay at zero.
  allocate (t(0:points + 1, 0:(points + images - 1)/images + 1)[*], source=0.0_real64)
  allocate (next(points, width))
  t(1:points, 1:width) = first_state()

  ticks = 0
  sync all
  call system_clock(start, ticks_per_second)
  do step = 1, steps
    call system_clock(before)
    call exchange()
    call system_clock(now)
    ticks = ticks + (now - before)
    do concurrent (j = 1:width, i = 1:points)
      next(i, j) = t(i, j) + rate*(t(i - 1, j) + t(i + 1, j) + t(i, j - 1) + t(i, j + 1) - 4*t(i, j))
    end do
    t(1:points, 1:width) = next
  end do
  sync all
  call system_clock(now)

  ! A sine wave keeps its shape, and shrinks by a known factor in each step.
  decay = (1 - 4*rate*(1 - cos(wave)))**steps
  worst = maxval(abs(t(1:points, 1:width) - decay*first_state()))
  exchanging = real(ticks, real64)/ticks_per_second
  call co_max(worst)
  call co_sum(exchanging)
  if (me == 1) then
    print '(a, i0, a, f6.4, a, l1)', 'Images: ', images, ', amplitude: ', decay, ', exact: ', worst < 1e-12_real64
    print '(a, f9.1, a)', 'One step:    ', 1e6_real64*(now - start)/ticks_per_second/steps, ' microseconds'
    print '(a, f9.1, a)', 'Its exchange:', 1e6_real64*exchanging/images/steps, ' microseconds, with the waiting'
  end if

contains

  subroutine exchange()
    ! The neighbours have done with their old halos, and afterwards they have written ours.
    sync images (neighbours)
    if (me > 1) t(:, width_of(me - 1) + 1)[me - 1] = t(:, 1)
    if (me < images) t(:, 0)[me + 1] = t(:, width)
    sync images (neighbours)
  end subroutine

  pure integer function columns_before(image)
    integer, intent(in) :: image
    columns_before = (image - 1)*points/images
  end function

  pure integer function width_of(image)
    integer, intent(in) :: image
    width_of = columns_before(image + 1) - columns_before(image)
  end function

  pure function first_state() result(state)
    real(real64) :: state(points, width)
    integer :: i, j
    do concurrent (j = 1:width, i = 1:points)
      state(i, j) = sin(wave*i)*sin(wave*(columns_before(me) + j))
    end do
  end function
end program
