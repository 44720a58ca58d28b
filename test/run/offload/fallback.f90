! A region that runs on the host works on the host's own variables.
! REQUIRES: libomptarget
! RUN: %rflang %offload -O0 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out device && env OMP_TARGET_OFFLOAD=disabled ./a.out
! RUN: %rflang %offload -O2 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out device && env OMP_TARGET_OFFLOAD=disabled ./a.out

! Without the option, the link makes no image.
! RUN: %rflang %offload -c %s && %rflang -fopenmp fallback.o && ./a.out
! RUN: not env OMP_TARGET_OFFLOAD=mandatory ./a.out 2>&1 | FileCheck %s
! CHECK: fallback.f90:{{.*}}: OMP_TARGET_OFFLOAD is MANDATORY, but there is no device that this program has code for

! A program for a GPU, when CUDA hides every one.
! RUN: %if ptxas %{ %rflang -fopenmp --offload-arch=sm_80 -O2 %s && env CUDA_VISIBLE_DEVICES=-1 ./a.out %}
program main
  use omp_lib
  implicit none
  logical :: has_device
  has_device = command_argument_count() > 0
  if (is_offloaded(.true., omp_get_default_device()) .neqv. has_device) error stop 1
  if (is_offloaded(.false., 0)) error stop 2
  if (is_offloaded(.true., omp_get_initial_device())) error stop 3
  if (has_device .neqv. omp_get_num_devices() > 0) error stop 4
contains
  logical function is_offloaded(wanted, number)
    logical :: wanted, is_host
    integer :: number, marks(100), total, i
    marks = 0
    total = 0
    !$omp target teams distribute parallel do map(to: marks) reduction(+: total) if(target: wanted)
    do i = 1, 100
      marks(i) = 1
      total = total + i
    end do
    if (total /= 5050 .or. (all(marks == 0) .neqv. (wanted .and. has_device))) error stop 5
    !$omp target map(from: is_host) if(wanted) device(number)
    is_host = omp_is_initial_device()
    !$omp end target
    is_offloaded = .not. is_host
  end function
end program
