! REQUIRES: nvptx-registered-target
! A stand-in for libdevice, with one function that is used and one that is not.
! RUN: mkdir -p cuda/bin cuda/include cuda/nvvm/libdevice
! RUN: llvm-as %S/Inputs/libdevice.ll -o cuda/nvvm/libdevice/libdevice.10.bc
! RUN: %rflang --target=nvptx64-nvidia-cuda --cuda-path=cuda -O2 -S %s -o - | FileCheck %s --implicit-check-not=__nv_
! CHECK: .target sm_75
! CHECK: .visible .func wave_(
! CHECK: sin.approx.f32

! RUN: %rflang --target=nvptx64-nvidia-cuda -nogpulib -march=sm_90 -S %s -o - | FileCheck %s --check-prefix=UNLINKED
! UNLINKED: .target sm_90
! UNLINKED: .extern .func {{.*}} __nv_sinf

! With a real installation on PATH.
! RUN: %if ptxas %{ %rflang --target=nvptx64-nvidia-cuda -O2 -S %s -o wave.ptx && ptxas -arch=sm_75 -c wave.ptx -o wave.o %}

subroutine wave(n, x)
  real :: x(n)
  x = sin(x)**2 + sqrt(x)
end subroutine
