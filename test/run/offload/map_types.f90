! REQUIRES: libomptarget
! RUN: %rflang %offload -O0 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: %rflang %offload -O2 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
program main
  implicit none
  call each_type
  call without_clauses
  call default_maps
  call always_and_present
  call read_only([1, 2, 3])
contains
  subroutine each_type
    integer :: sent(3), fetched(3), both(3), scratch(3), scalar
    sent = 1; fetched = 2; both = 3; scratch = 4; scalar = 5
    !$omp target map(to: sent) map(from: fetched) map(tofrom: both) map(alloc: scratch) map(scalar)
    scratch = 10 * sent
    fetched = scratch + 1
    both = both + scratch
    sent = -1
    scalar = scalar + 1
    !$omp end target
    if (any(sent /= 1) .or. any(scratch /= 4)) error stop 1
    if (any(fetched /= 11) .or. any(both /= 13) .or. scalar /= 6) error stop 2
  end subroutine

  subroutine without_clauses
    integer :: array(2), scalar
    real(8) :: wide
    complex(8) :: pair
    logical :: flag
    integer(1) :: narrow
    array = 1; scalar = 7; wide = 0.5d0; pair = (2, 3); flag = .true.; narrow = -3
    !$omp target
    if (flag) array = array + [scalar + narrow, nint(wide * 4 + pair%im)]
    scalar = 0
    !$omp end target
    if (any(array /= [5, 6]) .or. scalar /= 7) error stop 3
  end subroutine

  subroutine default_maps
    integer :: array(2), scalar
    array = 1; scalar = 2
    !$omp target defaultmap(tofrom: scalar) defaultmap(to: aggregate)
    scalar = scalar + sum(array)
    array = 0
    !$omp end target
    if (any(array /= 1) .or. scalar /= 4) error stop 4
    !$omp target defaultmap(firstprivate) map(from: scalar)
    array = array + 4
    scalar = sum(array)
    !$omp end target
    if (any(array /= 1) .or. scalar /= 10) error stop 5
  end subroutine

  subroutine always_and_present
    integer :: a(2), seen
    a = 1
    !$omp target data map(to: a)
    a = 2
    !$omp target map(present, tofrom: a) map(from: seen)
    seen = a(1)
    !$omp end target
    if (seen /= 1 .or. any(a /= 2)) error stop 6
    !$omp target map(always, to: a) map(from: seen)
    seen = a(1)
    a = 3
    !$omp end target
    if (seen /= 2 .or. any(a /= 2)) error stop 7
    !$omp target map(always, close, from: a)
    a = a + 1
    !$omp end target
    if (any(a /= 4)) error stop 8
    !$omp end target data
  end subroutine

  ! The argument is in read-only memory, so copying it back would be fatal.
  subroutine read_only(a)
    integer :: a(3), total
    !$omp target map(from: total)
    total = sum(a)
    !$omp end target
    if (total /= 6) error stop 9
  end subroutine
end program
