! REQUIRES: libomptarget
! RUN: %rflang %offload -O0 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: %rflang %offload -O2 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
program main
  use, intrinsic :: iso_c_binding
  use omp_lib
  implicit none
  integer, target :: a(4)
  call updates
  call reference_counts
  call conditions
  call separate_devices
contains
  logical function is_mapped()
    is_mapped = omp_target_is_present(c_loc(a), omp_get_default_device()) /= 0
  end function

  subroutine increment
    !$omp target
    a = a + 1
    !$omp end target
  end subroutine

  subroutine updates
    a = 0
    !$omp target data map(tofrom: a)
    call increment
    if (any(a /= 0)) error stop 1
    !$omp target update from(a(1:2))
    if (any(a /= [1, 1, 0, 0])) error stop 2
    a = 10
    !$omp target update to(a(4))
    call increment
    !$omp end target data
    if (any(a /= [2, 2, 2, 11]) .or. is_mapped()) error stop 3
    a = 5
    !$omp target update from(a)
    if (any(a /= 5)) error stop 4
  end subroutine

  subroutine reference_counts
    a = 0
    !$omp target enter data map(to: a)
    a = 50
    !$omp target enter data map(to: a)
    !$omp target enter data map(alloc: a)
    call increment
    !$omp target exit data map(from: a)
    !$omp target exit data map(release: a)
    if (any(a /= 50) .or. .not. is_mapped()) error stop 5
    !$omp target exit data map(from: a)
    if (any(a /= 1) .or. is_mapped()) error stop 6
    !$omp target enter data map(to: a)
    !$omp target enter data map(to: a)
    call increment
    !$omp target exit data map(delete: a)
    if (any(a /= 1) .or. is_mapped()) error stop 7
  end subroutine

  subroutine conditions
    logical :: wanted
    wanted = .false.
    !$omp target data map(to: a) if(wanted)
    if (is_mapped()) error stop 8
    !$omp end target data
    ! The end of the region undoes its start, whatever the condition has become.
    wanted = .true.
    !$omp target data map(to: a) if(wanted)
    wanted = .false.
    if (.not. is_mapped()) error stop 9
    !$omp end target data
    if (is_mapped()) error stop 10
  end subroutine

  subroutine separate_devices
    integer :: d, number
    do d = 0, omp_get_num_devices() - 1
      a = d
      !$omp target enter data map(to: a) device(d)
    end do
    do d = 0, omp_get_num_devices() - 1
      !$omp target device(d) map(from: number)
      number = omp_get_device_num()
      a = a + 100
      !$omp end target
      !$omp target exit data map(from: a) device(d)
      if (any(a /= d + 100) .or. number /= d) error stop 11
    end do
  end subroutine
end program
