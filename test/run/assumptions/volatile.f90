! REQUIRES: libomp
! RUN: %run_program -fopenmp
! Each of these loops ends only if it reads its VOLATILE variable again: a descriptor, a string or a whole copy.
module waits
  implicit none
  type pair
    integer :: first = 0, second = 0
  end type
  real, pointer, volatile :: array(:) => null(), scalar => null()
  integer, allocatable, volatile :: list(:)
  class(*), pointer, volatile :: anything => null()
  character(8), volatile :: word = ''
  type(pair), volatile :: both
  integer, volatile :: table(40) = 0, stage = 0, bits = 0
contains
  subroutine await
    type(pair) :: copy
    integer :: copies(40)
    stage = 1
    do while (.not. associated(array))
    end do
    stage = 2
    do while (size(array) /= 2)
    end do
    stage = 3
    do while (.not. associated(scalar))
    end do
    stage = 4
    do while (.not. allocated(list))
    end do
    stage = 5
    do while (.not. associated(anything))
    end do
    stage = 6
    do while (word /= 'go')
    end do
    stage = 7
    do while (copy%second == 0)
      copy = both
    end do
    stage = 8
    copies = 0
    do while (copies(40) == 0)
      copies = table
    end do
    stage = 9
    do while (transfer(bits, 1.0) == 0)
    end do
  end subroutine

  !> Gives the other thread time to enter its loop.
  subroutine pause_at(wanted)
    integer, intent(in) :: wanted
    integer :: i
    do while (stage < wanted)
    end do
    do i = 1, 100000
      if (stage < wanted) error stop
    end do
  end subroutine
end module

program volatile
  use omp_lib
  use waits
  implicit none
  real, target :: data(3)
  !$omp parallel num_threads(2)
  if (omp_get_thread_num() == 0) then
    call await
  else
    call pause_at(1); array => data
    call pause_at(2); array => data(:2)
    call pause_at(3); scalar => data(1)
    call pause_at(4); allocate (list(1))
    call pause_at(5); anything => data(1)
    call pause_at(6); word = 'go'
    call pause_at(7); both = pair(1, 2)
    call pause_at(8); table = 1
    call pause_at(9); bits = transfer(1.0, 1)
  end if
  !$omp end parallel
  if (stage /= 9) error stop
end program
