! RUN: %run_program -w
! Real subscripts, triplets and bounds in ALLOCATE are truncated towards zero.
program real_bounds
  integer :: numbers(5) = [1, 2, 3, 4, 5]
  integer, allocatable :: heap(:)
  real :: limit = 2.9
  allocate (heap(-limit:limit))
  if (lbound(heap, 1) /= -2 .or. ubound(heap, 1) /= 2) error stop 1
  if (size(numbers(1.5:5d0:limit)) /= 3 .or. any(numbers(1.5:5d0:limit) /= [1, 3, 5])) error stop 2
  numbers(:limit) = numbers(limit)
  if (any(numbers /= [2, 2, 3, 4, 5])) error stop 3
end program
