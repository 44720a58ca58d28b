! REQUIRES: libomptarget
! RUN: %rflang %offload -O0 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: %rflang %offload -O2 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: %rflang %offload -Rpass=offload -c %s 2>&1 | FileCheck %s
! CHECK: this becomes a kernel for teams of threads
module places
  use, intrinsic :: iso_c_binding
  use omp_lib
  implicit none
contains
  integer function place()
    !$omp declare variant(on_device) match(device={kind(nohost)})
    !$omp declare variant(on_gpu) match(device={kind(nohost), arch(nvptx64)})
    ! No device could do this.
    write (*, '(a)', advance='no') ''
    place = 1
  end function

  integer function on_device()
    on_device = 2
  end function

  integer function on_gpu()
    on_gpu = 3
  end function

  subroutine fill(address)
    type(c_ptr), value :: address
    !$omp declare variant(fill_on_device) match(construct={dispatch}) adjust_args(need_device_ptr: address)
    error stop 1
  end subroutine

  subroutine fill_on_device(address)
    type(c_ptr), value :: address
    integer, pointer :: x
    if (omp_get_default_device() /= 1) error stop 2
    !$omp target is_device_ptr(address) private(x)
    call c_f_pointer(address, x)
    x = 7
    !$omp end target
  end subroutine
end module

program variants
  use places
  implicit none
  integer, target :: x
  integer :: teams(1000), i, n
  !$omp target map(from: n)
  n = place()
  !$omp end target
  if (n /= 2 .or. place() /= 1) error stop 3

  !$omp target map(from: teams)
  !$omp metadirective when(device={kind(nohost)}: teams distribute parallel do num_teams(4)) otherwise(parallel do)
  each: do i = 1, size(teams)
    block
      integer :: number
      number = omp_get_num_teams()
      associate (entry => teams(i))
        entry = number
      end associate
    end block
  end do each
  !$omp end target
  if (any(teams /= 4)) error stop 4

  do i = 0, omp_get_num_devices()
    n = 0
    !$omp begin metadirective when(target_device={device_num(i), kind(nohost)}: parallel num_threads(2))
    !$omp atomic
    n = n + 1
    !$omp end metadirective
    if (n /= merge(1, 2, i == omp_get_initial_device())) error stop 5
  end do

  x = 0
  !$omp target data map(from: x) device(1)
  !$omp dispatch device(1)
  call fill(c_loc(x))
  if (x /= 0 .or. omp_get_default_device() /= 0) error stop 6
  !$omp end target data
  if (x /= 7) error stop 7
end program
