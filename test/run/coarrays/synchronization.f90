! RUN: %run_program
program synchronization
  use iso_fortran_env
  implicit none
  type(lock_type) :: gate[*]
  type(event_type) :: signal[*]
  integer(atomic_int_kind) :: counter[*], old
  integer :: status, count, values(2)
  logical :: acquired
  character(60) :: message
  status = -1
  sync all (stat=status)
  if (status /= 0) error stop 1
  sync images (*)
  sync images ([1])
  sync memory
  sync images (2, stat=status, errmsg=message)
  if (status <= 0 .or. index(message, 'no image with this index') == 0) error stop 2

  lock (gate[1], acquired_lock=acquired)
  lock (gate, stat=status)
  if (.not. acquired .or. status /= stat_locked) error stop 3
  unlock (gate)
  unlock (gate, stat=status)
  if (status /= stat_unlocked) error stop 4

  critical
    counter = 0
  end critical
  event post (signal[1])
  event post (signal)
  event post (signal)
  event wait (signal, until_count=2)
  call event_query(signal, count)
  event wait (signal, until_count=2, stat=status)
  if (count /= 1 .or. status <= 0) error stop 5

  call atomic_define(counter[1], 5)
  call atomic_fetch_add(counter, 2, old)
  call atomic_cas(counter, count, 7, 12)
  call atomic_and(counter, 6)
  if (old /= 5 .or. count /= 7 .or. counter /= 4) error stop 6

  values = [3, 4]
  call co_sum(values, stat=status)
  call co_broadcast(values, 1)
  if (status /= 0 .or. any(values /= [3, 4])) error stop 7
  call co_max(values, result_image=2, stat=status)
  if (status <= 0) error stop 8
end program
