! REQUIRES: libomp
! RUN: %run_program -fopenmp
module state
  implicit none
  integer :: calls = 5
  real, allocatable :: work(:)
  type :: record
    character(:), allocatable :: name
  end type
  type(record) :: current
  ! Larger than the stack that libomp gives a thread.
  real(8) :: table(3000000)
  !$omp threadprivate(calls, work, current, table)
contains
  integer function counted()
    integer, save :: count = 0
    !$omp threadprivate(count)
    count = count + 1
    counted = count
  end function

  subroutine share(strided)
    integer :: strided(:)
    !$omp single
    strided = [4, 5]
    !$omp end single copyprivate(strided)
  end subroutine
end module

subroutine bump()
  integer :: mine(2)
  common /cell/ mine
  !$omp threadprivate(/cell/)
  mine = mine + 1
end subroutine

program threadprivate
  use omp_lib
  use state
  implicit none
  integer :: a, b, me, own(4), i
  common /cell/ a, b
  !$omp threadprivate(/cell/)
  call omp_set_dynamic(.false.)
  a = 10; b = 20
  allocate (work(2:4), source=1.5)
  current%name = 'first'
  !$omp parallel num_threads(3) copyin(/cell/, work, current) private(me)
  me = omp_get_thread_num()
  if (calls /= 5 .or. any(work /= 1.5) .or. lbound(work, 1) /= 2 .or. current%name /= 'first') error stop 1
  calls = me
  table(size(table) - me) = 1
  a = a + me
  call bump()
  if (counted() /= 1) error stop 2
  !$omp end parallel

  !$omp parallel num_threads(3) private(me, own)
  me = omp_get_thread_num()
  if (calls /= me .or. a /= 11 + me .or. b /= 21 .or. sum(table) /= 1) error stop 3
  if (counted() /= 2) error stop 4
  do i = 1, 3
    !$omp single
    current%name = repeat('x', i)
    me = -i
    !$omp end single copyprivate(current, me)
    if (len(current%name) /= i .or. me /= -i) error stop 5
  end do
  own = 0
  call share(own(1::2))
  if (any(own /= [4, 0, 5, 0])) error stop 6
  deallocate (work, current%name)
  !$omp end parallel
end program
