! REQUIRES: libomptarget
! RUN: %rflang %offload -O0 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: %rflang %offload -O2 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! The host's library is the reference, on both sides of each branch cut too.
program inverse_complex
  implicit none
  real(8), parameter :: parts(*) = [-1d10, -3d0, -0.5d0, -1d-10, -0d0, 0d0, 1d-10, 0.5d0, 1.001d0, 3d0, 1d10]
  complex(8) :: z, found(6), wanted(6)
  integer :: i, j
  do j = 1, size(parts)
    do i = 1, size(parts)
      z = cmplx(parts(i), parts(j), 8)
      !$omp target map(from: found)
      found = [asin(z), acos(z), atan(z), asinh(z), acosh(z), atanh(z)]
      !$omp end target
      wanted = [asin(z), acos(z), atan(z), asinh(z), acosh(z), atanh(z)]
      if (.not. all(abs(found - wanted) <= 1d-14 * abs(wanted))) error stop 1
    end do
  end do
end program
