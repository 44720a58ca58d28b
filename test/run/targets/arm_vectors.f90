! Loops over elementary functions call SLEEF's versions for NEON and for SVE, at any length of vector.
! REQUIRES: aarch64-target, libsleef
! RUN: %rflang -O2 -fveclib=SLEEF %s -lsleefgnuabi -o neon && ./neon && llvm-nm neon.exe | grep _ZGVnN2v_exp
! RUN: %rflang -O2 -fveclib=SLEEF -march=armv8.2-a+sve %s -lsleefgnuabi -o sve && llvm-nm sve.exe | grep _ZGVsMxv_exp
! RUN: env QEMU_CPU=max,sve128=on ./sve 2>&1 | count 0
! RUN: env QEMU_CPU=max,sve512=on ./sve 2>&1 | count 0
! RUN: %rflang -O2 -march=armv8.2-a+sve -msve-vector-bits=256 %s -o fixed && env QEMU_CPU=max,sve256=on ./fixed
program arm_vectors
  implicit none
  real(8), allocatable :: x(:), y(:)
  real, allocatable :: single(:)
  real(8), volatile :: one_x
  integer :: i
  x = [(i/100d0, i = 1, 1003 + command_argument_count())]
  y = exp(x)*sin(x) + log(x)
  single = cos(real(x))
  do i = 1, size(x)
    one_x = x(i)
    if (abs(y(i) - (exp(one_x)*sin(one_x) + log(one_x))) > 1d-13*exp(one_x)) error stop 1
    if (abs(single(i) - cos(real(one_x))) > 1e-6) error stop 2
  end do
  ! It names any exception that is signaling.
  stop
end program
