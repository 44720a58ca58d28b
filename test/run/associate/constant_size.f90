! An associate name has a constant size if its selector has, so it can be the shape of RESHAPE.
! RUN: %run_program
program constant_size
  integer :: extents(0:1) = [3, 2]
  integer, allocatable :: a(:, :)
  allocate(a(2, 3))
  associate (n => shape(a), m => extents)
    a = reshape([1, 2, 3, 4, 5, 6], n)
    if (any(a(:, 3) /= [5, 6])) error stop 1
    a = reshape(a, m(:))
    if (any(a(:, 2) /= [4, 5, 6])) error stop 2
    if (lbound(m, 1) /= 0 .or. ubound(m, 1) /= 1 .or. size(m) /= 2) error stop 3
  end associate
end program
