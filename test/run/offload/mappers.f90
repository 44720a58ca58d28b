! REQUIRES: libomptarget
! RUN: %rflang %offload -O0 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: %rflang %offload -O2 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
module vectors
  implicit none
  type vector
    integer :: used = 0
    integer, pointer :: data(:) => null()
  end type
  type holder
    type(vector) :: inner
  end type
  !$omp declare mapper(vector :: v) map(v, v%data(:v%used))
  !$omp declare mapper(one_way : vector :: v) map(to: v, v%data)
end module

program main
  use vectors
  implicit none
  type(vector) :: x, several(2)
  type(holder) :: h
  integer :: total
  allocate(x%data(4), several(1)%data(1), several(2)%data(2), h%inner%data(2), source=1)
  x%used = 2
  several%used = [1, 2]
  h%inner%used = 2

  !$omp target data map(tofrom: x)
  x%data = 0
  !$omp target
  x%data(:x%used) = x%data(:x%used) + 1
  !$omp end target
  !$omp end target data
  if (any(x%data /= [2, 2, 0, 0])) error stop 1

  !$omp target map(mapper(one_way), tofrom: x) map(from: total)
  total = sum(x%data)
  x%data = 9
  !$omp end target
  if (total /= 4 .or. any(x%data /= [2, 2, 0, 0])) error stop 2

  ! The clause narrows what the mapper copies.
  !$omp target map(mapper(default), to: x)
  x%data(1) = 9
  !$omp end target
  if (x%data(1) /= 2) error stop 3

  !$omp target data map(to: several, h)
  !$omp target
  several(2)%data(2) = 7
  h%inner%data(1) = 8
  !$omp end target
  if (several(2)%data(2) /= 1 .or. h%inner%data(1) /= 1) error stop 4
  !$omp target update from(several, h)
  !$omp end target data
  if (any(several(2)%data /= [1, 7]) .or. any(h%inner%data /= [8, 1])) error stop 5
end program
