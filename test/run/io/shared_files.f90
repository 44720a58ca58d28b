! Units and processes that have the same file lose none of each other's output.
! RUN: %run_program

program shared_files
  implicit none
  if (command_argument_count() > 0) then
    call write_second_record
  else
    call reader_follows_writer
    call two_writers_append
    call units_share_direct_access
    call processes_share_direct_access
  end if
contains
  subroutine reader_follows_writer
    integer :: i, found
    open (10, file='followed', status='replace')
    open (11, file='followed', action='read')
    do i = 1, 3
      write (10, *) i
      read (11, *) found
      if (found /= i) error stop 1
    end do
    close (10)
    close (11)
  end subroutine

  subroutine two_writers_append
    integer :: i, found(6)
    open (10, file='log', status='replace')
    open (11, file='log', position='append')
    do i = 1, size(found)
      write (10 + mod(i, 2), *) i
    end do
    close (10)
    rewind (11)
    read (11, *) found
    if (any(found /= [1, 2, 3, 4, 5, 6])) error stop 2
    open (10, file='log', status='replace')
    rewind (11)
    write (10, *) 1
    rewind (11)
    write (11, *) 2
    rewind (10)
    read (10, *) i
    if (i /= 2) error stop 5
    close (10)
    close (11)
  end subroutine

  subroutine units_share_direct_access
    integer :: found
    call open_zeros
    open (11, file='records', access='direct', recl=4)
    write (11, rec=2) 2
    read (10, rec=2) found
    if (found /= 2) error stop 3
    close (10)
    close (11)
  end subroutine

  subroutine processes_share_direct_access
    character(4096) :: this_program
    integer :: found(3)
    call open_zeros
    call get_command_argument(0, this_program)
    call execute_command_line(trim(this_program) // ' second')
    write (10, rec=1) 1
    write (10, rec=3) 3
    close (10)
    open (10, file='records', access='stream')
    read (10) found
    if (any(found /= [1, 2, 3])) error stop 4
  end subroutine

  subroutine write_second_record
    open (10, file='records', access='direct', recl=4)
    write (10, rec=2) 2
  end subroutine

  ! Unit 10 has all of the file in its buffer afterwards.
  subroutine open_zeros
    integer :: found
    open (10, file='records', access='stream', status='replace')
    write (10) 0, 0, 0
    close (10)
    open (10, file='records', access='direct', recl=4)
    read (10, rec=1) found
  end subroutine
end program
