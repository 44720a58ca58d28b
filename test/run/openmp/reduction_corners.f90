! REQUIRES: libomp
! RUN: %run_program -fopenmp
module histograms
  implicit none
  type :: count
    integer :: n = 0
  end type
  type :: histogram
    type(count) :: total
    integer :: bins(8) = 0, largest = 0
  end type
  !$omp declare reduction(+ : count : omp_out%n = omp_out%n + omp_in%n)
  !$omp declare reduction(joined : histogram : join(omp_out, omp_in))
contains
  ! It has the address of the histogram that is being combined.
  subroutine add_up(total, bins)
    type(count), intent(inout) :: total
    integer, intent(in) :: bins(:)
    integer :: i
    !$omp parallel do reduction(+:total) num_threads(2)
    do i = 1, size(bins)
      total%n = total%n + bins(i)
    end do
  end subroutine

  subroutine join(whole, part)
    type(histogram), intent(inout) :: whole
    type(histogram), intent(in) :: part
    integer :: i, largest
    whole%bins = whole%bins + part%bins
    call add_up(whole%total, part%bins)
    largest = 0
    !$omp parallel do reduction(max:largest) num_threads(2)
    do i = 1, 8
      largest = max(largest, whole%bins(i))
    end do
    !$omp critical
    whole%largest = largest
    !$omp end critical
  end subroutine
end module

program main
  use, intrinsic :: ieee_arithmetic
  use histograms
  use omp_lib
  implicit none
  call infinities
  call omp_set_max_active_levels(1)
  call nested_in_combiner
  call omp_set_max_active_levels(2)
  call nested_in_combiner
contains
  subroutine infinities
    real :: low, lows(2)
    real(8) :: high
    real(16) :: quad
    integer :: i
    low = ieee_value(low, ieee_negative_inf)
    lows = low
    quad = low
    high = -low
    !$omp parallel do reduction(max: low, lows, quad) reduction(min: high) num_threads(3)
    do i = 1, 2
    end do
    !$omp simd reduction(max: low)
    do i = 1, 2
      low = max(low, lows(i))
    end do
    !$omp taskloop reduction(min: high)
    do i = 1, 2
      high = min(high, -real(lows(i), 8))
    end do
    if (any(ieee_is_finite([low, lows])) .or. ieee_is_finite(high) .or. ieee_is_finite(quad)) error stop 1
  end subroutine

  subroutine nested_in_combiner
    type(histogram) :: seen
    integer :: k, calls
    calls = 0
    !$omp parallel do num_threads(3) reduction(joined:seen) reduction(+:calls)
    do k = 0, 79
      seen%bins(mod(k, 8) + 1) = seen%bins(mod(k, 8) + 1) + 1
      calls = calls + 1
    end do
    if (seen%total%n /= 80 .or. seen%largest /= 10 .or. calls /= 80) error stop 2
  end subroutine
end program
