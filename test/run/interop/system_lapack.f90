! The system's LAPACK and BLAS, which another compiler built, link as they are.
! REQUIRES: lapack
! RUN: %run_program -llapack -lblas
program system_lapack
  implicit none
  real(8) :: a(2, 2), b(2), w(2), work(16)
  complex(8) :: z(2) = [(1, 2), (3, -1)]
  complex(8), external :: zdotc
  logical, external :: lsame
  integer :: pivots(2), info

  a = reshape([2, 1, 1, 3], [2, 2])
  b = [7, 11]
  call dgesv(2, 1, a, 2, pivots, b, 2, info)
  if (info /= 0 .or. any(abs(b - [2, 3]) > 1d-14)) error stop 1
  a = reshape([2, 1, 1, 2], [2, 2])
  call dsyev('No vectors', 'Upper', 2, a, 2, w, work, size(work), info)
  if (info /= 0 .or. any(abs(w - [1, 3]) > 1d-14)) error stop 2
  if (zdotc(2, z, 1, z, 1) /= 15 .or. .not. lsame('a', 'A')) error stop 3
end program
