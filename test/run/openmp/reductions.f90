! REQUIRES: libomp
! RUN: %run_program -fopenmp
module extremes
  implicit none
  type :: best
    real :: value = -huge(1.0)
    integer :: at = 0
  end type
  !$omp declare reduction(better: best: omp_out = pick(omp_out, omp_in)) initializer(omp_priv = omp_orig)
contains
  pure type(best) function pick(a, b)
    type(best), intent(in) :: a, b
    pick = merge(b, a, b%value > a%value)
  end function
end module

program reductions
  use extremes
  implicit none
  integer :: i, total, product, low, bits, histogram(0:4), table(6)
  integer, allocatable :: grown(:, :)
  real(8) :: high
  complex :: z
  logical :: every, odd
  type(best) :: winner
  total = 100; product = 2; low = 50; bits = -1; high = -5; z = 1; every = .true.; odd = .false.; histogram = 1
  allocate (grown(2, -1:0), source=3)
  !$omp parallel do num_threads(3) reduction(+: total, z, histogram, grown) reduction(*: product) reduction(min: low) &
  !$omp reduction(max: high) reduction(iand: bits) reduction(.and.: every) reduction(.neqv.: odd) reduction(better: winner)
  do i = 1, 9
    total = total + i
    product = product * i
    low = min(low, i + 3)
    high = max(high, -real(i, 8))
    bits = iand(bits, not(2**i))
    z = z + cmplx(0, i)
    every = every .and. i > 0
    odd = odd .neqv. .true.
    histogram(mod(i, 5)) = histogram(mod(i, 5)) + 1
    grown(:, -1) = grown(:, -1) + 1
    winner = pick(winner, best(-abs(i - 6), i))
  end do
  if (total /= 145 .or. product /= 725760 .or. low /= 4 .or. high /= -1 .or. bits /= not(1022)) error stop 1
  if (z /= (1, 45) .or. .not. (every .and. odd) .or. any(histogram /= [2, 3, 3, 3, 3])) error stop 2
  if (any(grown(:, -1) /= 12) .or. any(grown(:, 0) /= 3) .or. winner%at /= 6) error stop 3

  table = 1
  !$omp parallel num_threads(3)
  call orphaned(table, total)
  if (total /= 155) error stop 4
  !$omp end parallel
  if (any(table /= [1, 1, 6, 6, 1, 1])) error stop 5
contains
  subroutine orphaned(table, total)
    integer :: table(*), total, i
    !$omp do reduction(+: total, table(3:4))
    do i = 1, 10
      total = total + 1
      table(3 + mod(i, 2)) = table(3 + mod(i, 2)) + 1
    end do
  end subroutine
end program
