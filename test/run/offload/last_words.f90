! How a kernel ends the program, and the runtime's messages about devices.
! REQUIRES: libomptarget
! DEFINE: %{ends} = env OMP_TARGET_OFFLOAD=mandatory sh -c './a.out $0; echo status $?'
! DEFINE: %{says} = 2>&1 | FileCheck %s --implicit-check-not=survived --check-prefix
! DEFINE: %{in_kernels} = %{ends} 2 %{says}=CODE && %{ends} 3 %{says}=TEXT \
! DEFINE:   && %{ends} 4 %{says}=BOUNDS && %{ends} 5 %{says}=TWICE
! RUN: %rflang %offload -fcheck=bounds -O0 %s && %{in_kernels}
! RUN: %rflang %offload -fcheck=bounds -O2 %s && %{in_kernels}
! RUN: %{ends} 6 %{says}=ABSENT
! RUN: %{ends} 7 %{says}=PART
! RUN: %{ends} 8 %{says}=NUMBER
program main
  implicit none
  character :: argument
  integer :: a(4), i, which
  call get_command_argument(1, argument)
  read (argument, *) which
  a = 0
  select case (which)
  case (2)
    !$omp target teams distribute parallel do
    do i = 1, 100
      ! CODE: last_words.f90:[[@LINE+2]]{{.*}}: on the device: ERROR STOP 42
      ! CODE: status 42
      if (i == 42) error stop i
    end do
  case (3)
    !$omp target
    ! TEXT: last_words.f90:[[@LINE+2]]{{.*}}: on the device: ERROR STOP no pivot
    ! TEXT: status 1
    error stop 'no pivot'
    !$omp end target
  case (4)
    !$omp target teams loop
    do i = 1, which + 1
      ! BOUNDS: last_words.f90:[[@LINE+2]]{{.*}}: runtime error on the device: {{.*}}5{{.*}}'a'
      ! BOUNDS: status 2
      a(i) = i
    end do
  case (5)
    !$omp target
    block
      integer, allocatable :: b(:)
      allocate(b(2))
      ! TWICE: last_words.f90:[[@LINE+2]]{{.*}}: runtime error on the device: {{.*}}already allocated
      ! TWICE: status 2
      allocate(b(3))
    end block
    !$omp end target
  case (6)
    ! ABSENT: last_words.f90:[[@LINE+2]]{{.*}}: 'a' is not present on the device
    ! ABSENT: status 2
    !$omp target update to(present: a)
  case (7)
    !$omp target enter data map(to: a(1:2))
    ! PART: last_words.f90:[[@LINE+2]]{{.*}}: only a part of 'a' is on the device
    ! PART: status 2
    !$omp target enter data map(to: a)
  case (8)
    ! NUMBER: last_words.f90:[[@LINE+2]]{{.*}}: there is no device 99; the program has {{[0-9]+}}, counted from 0
    ! NUMBER: status 2
    !$omp target enter data map(to: a) device(99)
  end select
  print *, 'survived'
end program
