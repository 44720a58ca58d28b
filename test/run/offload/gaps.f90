! REQUIRES: libomptarget
! RUN: %rflang %offload -fdo-concurrent-to-openmp=device -O0 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: %rflang %offload -fdo-concurrent-to-openmp=device -O2 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: not ./a.out nested 2>&1 | FileCheck %s
! Elements that lie between those of mapped data are not mapped themselves.
program gaps
  use, intrinsic :: iso_c_binding
  use omp_lib
  implicit none
  type particle
    real :: x, v
  end type
  type(particle), target :: particles(10)
  integer, target :: rows(4, 100)
  integer :: j, k

  particles = particle(0, 1)
  call push(particles%x, particles%v)
  if (any(particles%x /= 3) .or. any(particles%v /= 5)) error stop 1

  rows = 0
  !$omp parallel do num_threads(4) private(k)
  do j = 1, 4
    do k = 1, 50
      call add(rows(j, :), j)
    end do
  end do
  if (any(rows /= spread([50, 100, 150, 200], 2, 100))) error stop 2

  !$omp target data map(to: rows(1, :))
  rows(3, :) = 7
  !$omp target update from(rows(3, :))
  if (any(rows(3, :) /= 7) .or. omp_target_is_present(c_loc(rows(3, 1)), 0) /= 0) error stop 5
  ! CHECK: not yet implemented: mapping 'rows{{.*}}, which lies between the elements of data on the device
  !$omp target enter data map(to: rows(2, :)) if(command_argument_count() > 0)
  !$omp end target data

  call add(rows(2, 100:1:-3), -100)
  if (count(rows == 0) /= 34 .or. rows(2, 1) /= 0) error stop 3
contains
  subroutine push(x, v)
    real, target :: x(:), v(:)
    integer :: i
    !$omp target data map(tofrom: x)
    v = 3
    !$omp target teams distribute parallel do
    do i = 1, size(x)
      x(i) = x(i) + v(i)
      v(i) = 5
    end do
    if (any(x /= 0) .or. any(v /= 5)) error stop 4
    !$omp end target data
  end subroutine

  subroutine add(row, amount)
    integer :: row(:), amount, i
    do concurrent (i = 1:size(row))
      row(i) = row(i) + amount
    end do
  end subroutine
end program
