! REQUIRES: libomptarget
! RUN: %rflang %offload -fdo-concurrent-to-openmp=device -O0 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: %rflang %offload -fdo-concurrent-to-openmp=device -O2 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! Elements that lie between those of mapped data are not mapped themselves.
program gaps
  implicit none
  type particle
    real :: x, v
  end type
  type(particle), target :: particles(10)
  integer :: rows(4, 100), j, k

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
