! REQUIRES: libomptarget
! RUN: %rflang %offload -O0 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: %rflang %offload -O2 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
program main
  use omp_lib
  implicit none
  integer, parameter :: n = 500
  integer :: bins(0:4), tickets(n), next, winner, wins, guarded, locked, i, mine
  integer(omp_lock_kind) :: lock
  real(8) :: total
  real :: peak
  complex :: pair
  bins = 0; tickets = 0; next = 0; winner = 0; wins = 0; guarded = 0; locked = 0
  total = 0; peak = 0; pair = 0

  !$omp target teams distribute parallel do private(mine) map(tofrom: next, winner, wins, total, peak, pair)
  do i = 1, n
    !$omp atomic
    bins(mod(i, 5)) = bins(mod(i, 5)) + 1
    !$omp atomic
    total = total - 0.5d0
    !$omp atomic
    peak = max(peak, real(i))
    !$omp atomic
    pair = pair + (1, 2)
    !$omp atomic capture
    next = next + 1
    mine = next
    !$omp end atomic
    !$omp atomic write
    tickets(mine) = i
    !$omp atomic compare capture
    mine = winner
    if (winner == 0) winner = i
    !$omp end atomic
    if (mine == 0) then
      !$omp atomic
      wins = wins + 1
    end if
  end do
  if (any(bins /= 100) .or. total /= -250 .or. peak /= n .or. pair /= (500, 1000)) error stop 1
  if (any([(count(tickets == i), i = 1, n)] /= 1)) error stop 2
  if (wins /= 1 .or. winner < 1 .or. winner > n) error stop 3

  !$omp target data map(alloc: lock)
  !$omp target map(lock)
  call omp_init_lock(lock)
  !$omp end target
  !$omp target parallel do map(lock, guarded, locked)
  do i = 1, n
    !$omp critical
    guarded = guarded + 1
    !$omp end critical
    call omp_set_lock(lock)
    locked = locked + 2
    call omp_unset_lock(lock)
  end do
  !$omp end target data
  if (guarded /= n .or. locked /= 2 * n) error stop 4
end program
