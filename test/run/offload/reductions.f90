! REQUIRES: libomptarget
! RUN: %rflang %offload -O0 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: %rflang %offload -O2 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
program main
  implicit none
  integer, parameter :: n = 1000
  call operators
  call kinds
  call arrays
  call declared
  call nested
contains
  subroutine operators
    integer :: total, times, low, high, both, either, odd, i
    logical :: every, some, same, differ
    total = 5; times = 3; low = 2000; high = -2000; both = 255; either = 0; odd = 1
    every = .true.; some = .false.; same = .true.; differ = .false.
    !$omp target teams distribute parallel do num_teams(7) thread_limit(9) reduction(+: total) reduction(*: times) &
    !$omp& reduction(min: low) reduction(max: high) reduction(iand: both) reduction(ior: either) reduction(ieor: odd) &
    !$omp& reduction(.and.: every) reduction(.or.: some) reduction(.eqv.: same) reduction(.neqv.: differ)
    do i = 1, n
      total = total + i
      if (mod(i, 100) == 0) times = times * 2
      low = min(low, i + 10)
      high = max(high, -i)
      both = iand(both, not(2**mod(i, 4)))
      either = ior(either, i)
      odd = ieor(odd, i)
      every = every .and. i /= 613
      some = some .or. i == 613
      same = same .eqv. i > 3
      differ = differ .neqv. i <= 3
    end do
    if (any([total, times, low, high] /= [500505, 3072, 11, -1])) error stop 1
    if (any([both, either, odd] /= [240, 1023, 1001])) error stop 2
    if (every .or. .not. some .or. same .or. .not. differ) error stop 3
  end subroutine

  ! All the sums are exact, so their order does not matter.
  subroutine kinds
    integer(1) :: byte
    integer(2) :: short
    integer(8) :: long
    real :: single
    real(8) :: peak
    complex(8) :: pair
    integer :: i
    byte = 0; short = 0; long = 0; single = 0; peak = -huge(peak); pair = (1, 1)
    !$omp target teams loop reduction(+: short, long, single, pair) reduction(max: byte, peak)
    do i = 1, n
      byte = max(byte, int(mod(i, 100), 1))
      short = short + 2_2
      long = long + 2_8**40
      single = single + 0.25
      peak = max(peak, -0.5d0 * i)
      pair = pair + (1, -2)
    end do
    if (byte /= 99 .or. short /= 2000 .or. long /= n * 2_8**40) error stop 4
    if (single /= 250 .or. peak /= -0.5d0 .or. pair /= (1001, -1999)) error stop 5
  end subroutine

  subroutine arrays
    integer :: bins(0:3), i
    integer, allocatable :: tops(:)
    bins = 1
    tops = [0, 0]
    !$omp target teams distribute parallel do reduction(+: bins) reduction(max: tops)
    do i = 1, n
      bins(mod(i, 4)) = bins(mod(i, 4)) + 1
      tops(mod(i, 2) + 1) = max(tops(mod(i, 2) + 1), i)
    end do
    if (any(bins /= 251) .or. any(tops /= [1000, 999])) error stop 6
  end subroutine

  subroutine declared
    type tally
      integer :: count = 0, total = 0
    end type
    !$omp declare reduction(join : tally : omp_out = tally(omp_out%count + omp_in%count, omp_out%total + omp_in%total))
    type(tally) :: t
    integer :: i
    !$omp target teams distribute parallel do reduction(join: t) num_teams(3) thread_limit(7)
    do i = 1, n
      t = tally(t%count + 1, t%total + i)
    end do
    if (t%count /= n .or. t%total /= 500500) error stop 7
  end subroutine

  subroutine nested
    integer :: rows(10), row, total, i, j
    total = 0
    !$omp target teams distribute private(row) reduction(+: total) num_teams(3)
    do j = 1, 10
      row = j
      !$omp parallel do reduction(+: row)
      do i = 1, 20
        row = row + i
      end do
      rows(j) = row
      total = total + row
    end do
    if (any(rows /= [(210 + j, j = 1, 10)]) .or. total /= 2155) error stop 8
  end subroutine
end program
