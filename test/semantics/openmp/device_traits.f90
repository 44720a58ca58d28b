! REQUIRES: nvptx-registered-target, x86_64-host
! RUN: %check_diagnostics %s -fopenmp -fopenmp-targets=x86_64-pc-linux-gnu,nvptx64-nvidia-cuda --offload-arch=sm_80
module device_traits
contains
  subroutine base(x)
    !ERROR: not yet implemented: NEED_DEVICE_ADDR with offloading
    !$omp declare variant(other) match(construct={dispatch}) adjust_args(need_device_addr: x)
    !ERROR: not yet implemented: TARGET_DEVICE in a program for devices that differ in this trait
    !$omp metadirective when(target_device={kind(gpu)}: barrier)
  end subroutine
  subroutine other(x)
  end subroutine
end module
