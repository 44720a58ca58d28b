! Statements and intrinsic subroutines allocate a string of deferred length. One that is allocated gets a new length only
! under -std=f2023.
! RUN: env RIVER=Orinoco %run_program
! RUN: env RIVER=Orinoco %run_program -std=f2023 -DNEW_LENGTH
program strings
  implicit none
  call unallocated
  call allocated_already
  call passes_on
contains
  subroutine unallocated
    type :: entry
      character(:), allocatable :: text
    end type
    type(entry) :: list(2)
    character(:), allocatable :: line, empty, long, message, value, date, quiet, failure
    character(:, kind=4), allocatable :: wide
    integer, allocatable :: nothing
    integer :: status, i

    write (line, '(a, i0, 3x)') 'step ', 12
    write (list(2)%text, *) 'x'
    write (empty, '()')
    write (long, '(*(i5))') (i, i = 1, 5000)
    write (wide, '(a, i2)') char(955, 4), 7
    if (len(line) /= 7 .or. line /= 'step 12' .or. len(list(2)%text) /= 2) error stop 1
    if (len(empty) /= 0 .or. len(long) /= 25000 .or. long(24996:) /= ' 5000') error stop 2
    if (len(wide) /= 3 .or. wide /= char(955, 4) // 4_' 7') error stop 3

    read (line, *, iostat=status, iomsg=message) i
    if (status == 0 .or. len(message) == 0 .or. len(message) /= len_trim(message)) error stop 4
    read (line(5:), *, iostat=status, iomsg=quiet) i
    if (status /= 0 .or. allocated(quiet)) error stop 5
    deallocate (nothing, stat=status, errmsg=failure)
    if (status == 0 .or. len(failure) == 0 .or. len(failure) /= len_trim(failure)) error stop 6

    call get_environment_variable('RIVER', value, status=status, errmsg=quiet)
    if (status /= 0 .or. len(value) /= 7 .or. value /= 'Orinoco' .or. allocated(quiet)) error stop 7
    call date_and_time(date)
    if (len(date) /= 8) error stop 8
  end subroutine

  subroutine allocated_already
    character(:), allocatable :: line, value, failure
    integer, allocatable :: nothing
    integer :: status
    line = repeat('-', 20)
    value = '---'
    failure = '-'
    write (line, '(i0)') 42
    deallocate (nothing, stat=status, errmsg=failure)
    call get_environment_variable('RIVER', value, status=status)
#ifdef NEW_LENGTH
    if (len(line) /= 2 .or. value /= 'Orinoco' .or. status /= 0 .or. len(failure) == 1) error stop 9
#else
    if (len(line) /= 20 .or. value /= 'Ori' .or. status /= -1 .or. len(failure) /= 1) error stop 10
#endif
    if (line /= '42' .or. failure == '-') error stop 11
  end subroutine

  subroutine passes_on
    character(:), allocatable :: message
    call look_up()
    call look_up(message)
    if (message /= 'there is no such environment variable') error stop 12
  end subroutine

  subroutine look_up(message)
    character(:), allocatable, optional :: message
    integer :: status
    call get_environment_variable('NO_SUCH_RIVER', status=status, errmsg=message)
  end subroutine
end program
