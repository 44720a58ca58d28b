! No update is lost, however the images and their threads meet. An argument sets the number of rounds.
! RUN: %run_program
! RUN: %run_images -fopenmp
program contention
  use, intrinsic :: iso_fortran_env
  implicit none
  type(lock_type) :: guard[*]
  type(event_type) :: turn[*], done[*]
  type(notify_type) :: delivered[*]
  integer(atomic_int_kind) :: added[*] = 0, swapped[*] = 0, bits[*] = 0
  integer(8) :: wide[*] = 0
  integer :: locked[*] = 0, exclusive[*] = 0, baton[*] = 0, inbox(4)[*] = 0
  integer :: me, n, next, rounds = 100, round, seen, old, status, i
  character(10) :: argument
  logical :: has_it
  me = this_image(); n = num_images(); next = modulo(me, n) + 1
  call get_command_argument(1, argument)
  if (argument /= '') read (argument, *) rounds
  if (me == 1) event post (turn)
  do round = 1, rounds
    has_it = .false.
    if (mod(round, 2) == 0) lock (guard[n], acquired_lock=has_it)
    if (.not. has_it) lock (guard[n])
    locked[n] = locked[n] + 1
    unlock (guard[n])
    critical
      exclusive[1] = exclusive[1] + 1
    end critical
    do
      call atomic_ref(seen, swapped[n])
      call atomic_cas(swapped[n], old, seen, seen + 1)
      if (old == seen) exit
    end do
    call atomic_xor(bits[1], ishft(1, mod(me, 31)))
    call atomic_xor(bits[1], ishft(1, mod(me, 31)))
    event wait (turn)
    baton[next] = baton + 1
    event post (turn[next])
    event post (done[1])
  end do
  !$omp parallel do num_threads(2)
  do round = 1, rounds
    call atomic_add(added[1], 1)
    call atomic_add(wide[n], 2_8**33)
  end do
  do concurrent (i = 1:2)
    inbox(i)[next, notify=delivered] = i
  end do
  forall (i = 3:4) inbox(i)[next, notify=delivered] = inbox(i - 2)[next] + 2
  notify wait (delivered, until_count=4)
  if (any(inbox /= [1, 2, 3, 4])) error stop 1
  if (me == 1) event wait (done, until_count=n * rounds)
  sync all
  if (any([locked[n], exclusive[1], added[1], swapped[n], baton[1]] /= n * rounds)) error stop 2
  if (wide[n] /= n * rounds * 2_8**33 .or. bits[1] /= 0) error stop 3
  if (me == 1) lock (guard)
  sync all
  if (me > 1) then
    unlock (guard[1], stat=status)
    if (status /= stat_locked_other_image) error stop 4
  end if
  sync all
  if (me == 1) print '(a)', 'ok'
end program
