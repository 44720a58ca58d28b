! REQUIRES: libomp
! RUN: %run_program -fopenmp
module exchange
  implicit none
contains
  ! What another thread writes to an argument must be seen after a barrier.
  subroutine rotate(slots, me, n)
    integer :: me, n, slots(0:n - 1), taken
    slots(me) = me
    !$omp barrier
    taken = slots(mod(me + 1, n))
    !$omp barrier
    slots(me) = taken
    !$omp barrier
    if (slots(mod(me + n - 1, n)) /= me) error stop 1
  end subroutine
end module

program synchronization
  use exchange
  use omp_lib
  implicit none
  integer, parameter :: team = 4, rounds = 500
  integer :: slots(team), singles, masters, guarded, named, i
  logical :: wanted
  singles = 0; masters = 0; guarded = 0; named = 0
  !$omp parallel num_threads(team) proc_bind(close) private(i)
  call rotate(slots, omp_get_thread_num(), team)
  do i = 1, rounds
    !$omp critical
    guarded = guarded + 1
    !$omp critical (inner)
    named = named + 1
    !$omp end critical (inner)
    !$omp end critical
  end do
  !$omp single
  singles = singles + 1
  !$omp end single nowait
  !$omp master
  masters = masters + 1 + omp_get_thread_num()
  !$omp end master
  !$omp flush
  !$omp end parallel
  if (any([singles, masters] /= 1) .or. any([guarded, named] /= team * rounds)) error stop 2

  wanted = .false.
  !$omp parallel if(wanted) num_threads(team)
  if (omp_get_num_threads() /= 1) error stop 3
  !$omp end parallel
  call nested()
  call atomics()
  call workshare(9)
contains
  subroutine nested()
    integer :: seen(0:1, 0:2), outer
    call omp_set_max_active_levels(2)
    seen = 0
    !$omp parallel num_threads(2) private(outer)
    outer = omp_get_thread_num()
    !$omp parallel num_threads(3)
    seen(outer, omp_get_thread_num()) = omp_get_level()
    !$omp end parallel
    !$omp end parallel
    if (any(seen /= 2)) error stop 4
  end subroutine

  subroutine atomics()
    integer :: tickets(team * rounds), next, mine, i, largest
    integer(1) :: bits
    real(8) :: total
    real :: flipped
    complex(8) :: z
    logical :: parity
    next = 0; tickets = 0; total = 0; z = 0; parity = .false.; largest = 0; bits = 0; flipped = 3
    !$omp parallel do num_threads(team) private(mine) schedule(static, 1)
    do i = 1, team * rounds
      !$omp atomic capture
      next = next + 1
      mine = next
      !$omp end atomic
      tickets(mine) = tickets(mine) + 1
      !$omp atomic
      total = total + i
      !$omp atomic update seq_cst
      z = z - (1, 2)
      !$omp atomic
      parity = parity .neqv. .true.
      !$omp atomic
      largest = max(largest, i)
      !$omp atomic
      bits = ior(bits, int(2**mod(i, 7), 1))
      !$omp atomic
      flipped = 10 - flipped
    end do
    if (any(tickets /= 1) .or. total /= 1000 * 2001 .or. z /= (-2000, -4000)) error stop 5
    if (parity .or. largest /= 2000 .or. bits /= 127 .or. flipped /= 3) error stop 6
    !$omp atomic write
    total = 2
    !$omp atomic read
    mine = total
    !$omp atomic capture
    i = next
    next = mine
    !$omp end atomic
    if (i /= 2000 .or. next /= 2) error stop 7
  end subroutine

  subroutine workshare(n)
    integer, intent(in) :: n
    real :: a(3, n), b(3, n), total
    integer :: count_once
    count_once = 0
    !$omp parallel workshare num_threads(team)
    a = 2
    b = sqrt(a * a) + 1
    b = b / b(2, 5)
    a(:, 2:) = a(:, :n - 1) + b(:, 2:)
    total = sum(a)
    count_once = count_once + 1
    where (a > 2) b = -b
    !$omp end parallel workshare
    if (total /= 3 * (3 * n - 1) .or. count_once /= 1 .or. any(b(:, 2:) /= -1) .or. any(b(:, 1) /= 1)) error stop 8
  end subroutine
end program
