! Eight threads do internal I/O, write to one unit, open units and allocate. No record is lost or garbled.
! REQUIRES: libomp
! RUN: env OMP_WAIT_POLICY=passive %run_program -fopenmp | FileCheck %s
! CHECK: 16000 records
module work
  implicit none
  integer, parameter :: threads = 8, rounds = 2000

  type :: bag
    character(:), allocatable :: text
    integer, allocatable :: numbers(:)
  end type

contains

  ! It differs with the thread and the round, in length too.
  function payload(thread, round) result(text)
    integer, intent(in) :: thread, round
    character(:), allocatable :: text
    text = repeat(achar(iachar('a') + thread), 1 + mod(7*round + thread, 300))
  end function

  function numeral(n) result(text)
    integer, intent(in) :: n
    character(12) :: text
    write (text, '(i0)') n
  end function

  integer function apply(f)
    interface
      integer function f()
      end function
    end interface
    apply = f()
  end function

  subroutine write_record(unit, thread, round)
    integer, intent(in) :: unit, thread, round
    type(bag), allocatable :: original, copy
    character(80) :: line, format
    real(8) :: x
    integer :: n, i

    allocate (original)
    original%text = payload(thread, round)
    original%numbers = [(thread + i, i=1, mod(round, 500))]
    copy = original
    deallocate (original)
    if (any(copy%numbers /= [(thread + i, i=1, mod(round, 500))])) error stop 1

    ! The format is new in most rounds, and is made by internal I/O within internal I/O.
    write (format, '(3a)') '(i', trim(numeral(8 + mod(round, 30))), ', es30.17)'
    write (line, format) round, round/7d0 + thread
    read (line, *) n, x
    if (n /= round .or. x /= round/7d0 + thread) error stop 2
    if (apply(identity) /= thread*rounds + round) error stop 3

    write (unit, '(i2, 1x, a, 1x, a)') thread, numeral(round), copy%text
    write (1000 + thread) round
  contains
    integer function identity()
      identity = thread*rounds + round
    end function
  end subroutine

  subroutine use_own_unit(thread)
    integer, intent(in) :: thread
    integer :: unit, n
    open (newunit=unit, status='scratch')
    write (unit, *) thread
    rewind (unit)
    read (unit, *) n
    close (unit)
    if (n /= thread) error stop 4
  end subroutine

  subroutine run(unit, thread)
    integer, intent(in) :: unit, thread
    integer :: round, n
    open (1000 + thread, status='scratch', form='unformatted')
    do round = 1, rounds
      call write_record(unit, thread, round)
      if (mod(round, 50) == 0) call use_own_unit(thread)
    end do
    rewind (1000 + thread)
    do round = 1, rounds
      read (1000 + thread) n
      if (n /= round) error stop 5
    end do
  end subroutine

  subroutine check_records(unit)
    integer, intent(in) :: unit
    integer :: last(0:threads - 1), thread, round, status
    character(400) :: text
    last = 0
    rewind (unit)
    do
      read (unit, '(i2, i13, 1x, a)', iostat=status) thread, round, text
      if (is_iostat_end(status)) exit
      if (status /= 0 .or. thread < 0 .or. thread >= threads) error stop 6
      if (round /= last(thread) + 1 .or. text /= payload(thread, round)) error stop 7
      last(thread) = round
    end do
    if (any(last /= rounds)) error stop 8
    print '(i0, a)', sum(last), ' records'
  end subroutine
end module

program main
  use omp_lib
  use work
  implicit none
  integer :: unit
  open (newunit=unit, file='records.txt', status='replace')
  !$omp parallel num_threads(threads)
  !$omp barrier
  call run(unit, omp_get_thread_num())
  !$omp end parallel
  call check_records(unit)
end program
