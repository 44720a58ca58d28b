! REQUIRES: libomptarget
! RUN: %rflang %offload -O0 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: %rflang %offload -O2 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
program main
  implicit none
  type row
    integer :: weight = 1
    integer, allocatable :: cells(:)
  end type
  type table
    integer :: first(2) = 1, second(2) = 2
    type(row), allocatable :: rows(:)
    real, allocatable :: spare(:)
  end type
  type(table) :: t
  allocate(t%rows(3))
  t%rows(1)%cells = [1]
  t%rows(3)%cells = [2, 3, 4]
  call at_any_depth
  call listed_apart
  call only_those_named
contains
  subroutine at_any_depth
    integer :: i
    !$omp target teams loop map(tofrom: t)
    do i = 1, size(t%rows)
      t%rows(i)%weight = 0
      if (allocated(t%rows(i)%cells)) then
        t%rows(i)%cells(:) = 2 * t%rows(i)%cells
        t%rows(i)%weight = sum(t%rows(i)%cells)
      end if
    end do
    if (any(t%rows%weight /= [2, 0, 18]) .or. any(t%rows(3)%cells /= [4, 6, 8])) error stop 1
    !$omp target map(to: t)
    t%rows(3)%cells(1) = -1
    !$omp end target
    if (t%rows(3)%cells(1) /= 4 .or. allocated(t%spare)) error stop 2
  end subroutine

  subroutine listed_apart
    !$omp target map(to: t%first) map(from: t%second)
    t%second = t%first + 5
    t%first = 0
    !$omp end target
    if (any(t%first /= 1) .or. any(t%second /= 6)) error stop 3
    !$omp target enter data map(to: t%rows(3)%cells)
    t%rows(3)%cells(:) = 0
    !$omp target
    t%rows(3)%cells(2) = 1
    !$omp end target
    !$omp target exit data map(from: t%rows(3)%cells)
    if (any(t%rows(3)%cells /= [4, 1, 8])) error stop 4
  end subroutine

  ! All of a recursive type could not be mapped.
  subroutine only_those_named
    type chain
      integer, allocatable :: values(:)
      type(chain), allocatable :: next
    end type
    type(chain) :: c
    allocate(c%next)
    c%next%values = [1, 2]
    !$omp target
    c%next%values(2) = c%next%values(1) + 10
    !$omp end target
    if (any(c%next%values /= [1, 11])) error stop 5
  end subroutine
end program
