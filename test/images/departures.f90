! The others learn of an image that fails, and then of one that stops.
! RUN: %run_images
program departures
  use, intrinsic :: iso_fortran_env
  implicit none
  type(lock_type) :: guard[*]
  type(event_type) :: never[*]
  type(team_type) :: survivors
  integer :: heritage[*], me, status, total
  integer, allocatable :: later[:]
  character(80) :: message
  me = this_image()
  heritage = 7 * me
  if (me == 3) lock (guard[1])
  sync all
  if (me == 3) fail image
  sync all (stat=status, errmsg=message)
  if (status /= stat_failed_image .or. message /= 'SYNC ALL: image 3 has failed') error stop 1
  if (any(failed_images() /= [3]) .or. any(image_status([1, 3]) /= [0, stat_failed_image])) error stop 2
  total = heritage[3, stat=status]
  if (status /= stat_failed_image) error stop 3
  call co_sum(total, stat=status)
  if (status /= stat_failed_image) error stop 4
  allocate (later[*], source=me, stat=status)
  if (status /= stat_failed_image .or. later[3 - me] /= 3 - me) error stop 5
  form team (1, survivors, stat=status)
  change team (survivors)
    total = me
    call co_sum(total)
    if (num_images() /= 2 .or. total /= 3) error stop 6
  end team
  if (me == 2) stop
  lock (guard, stat=status)
  if (status /= stat_unlocked_failed_image) error stop 7
  sync images (2, stat=status)
  if (status /= stat_stopped_image .or. any(stopped_images(kind=1) /= [2]) .or. heritage[2] /= 14) error stop 8
  sync all (stat=status)
  if (status /= stat_stopped_image) error stop 9
  event wait (never, stat=status)
  if (status == 0) error stop 10
  print '(a)', 'ok'
end program
