! RUN: %run_program
! The IOSTAT= and the IOMSG= of each condition of OPEN, CLOSE, positioning and data transfer.
module conditions
  implicit none
  integer, parameter :: conflict = 5001, bad_specifier = 5002, missing = 5003, bad_unit = 5005, bad_format = 5006, &
    bad_action = 5007, bad_value = 5010, overflow = 5011, full = 5015, short = 5016, corrupt = 5017
  integer :: s
  character(200) :: m

  ! Its output procedure makes the mistake that it names.
  type :: child
    character(9) :: mistake
    integer, pointer :: unprintable => null()
  contains
    procedure :: put
    generic :: write(formatted) => put
  end type
contains
  subroutine expect(status, message)
    integer, intent(in) :: status
    character(*), intent(in) :: message
    if (s /= status .or. index(m, message) == 0) then
      print '(a,i0,3a,i0,2a)', 'expected ', status, ' ', message, ' but got ', s, ' ', trim(m)
      error stop
    end if
    s = 0
    m = ''
  end subroutine

  subroutine put(self, unit, iotype, v_list, iostat, iomsg)
    class(child), intent(in) :: self
    integer, intent(in) :: unit, v_list(:)
    character(*), intent(in) :: iotype
    integer, intent(out) :: iostat
    character(*), intent(inout) :: iomsg
    logical :: exists
    select case (self%mistake)
    case ('form')
      write (unit, iostat=iostat, iomsg=iomsg) 1
    case ('position')
      write (unit, '(i1)', rec=1, iostat=iostat, iomsg=iomsg) 1
    case ('inquire')
      inquire (unit, exist=exists, iostat=iostat, iomsg=iomsg)
    case default
      iostat = 42
    end select
  end subroutine

  integer function closing(unit)
    integer, intent(in) :: unit
    close (unit, iostat=s, iomsg=m)
    closing = 0
  end function

  ! Hides a value from the checks of the compiler.
  function later(text)
    character(*), intent(in) :: text
    character(len(text)) :: later
    later = text
  end function
end module

program messages
  use conditions
  use iso_fortran_env
  implicit none
  integer :: n, zero, pair(2)
  character(8) :: text
  zero = command_argument_count()
  call opening
  call connections
  call positioning
  call records
  call formats
  call values
  call children
contains
  subroutine opening
    open (10, file='a', access=later('append'), position=later('rewind'), iostat=s, iomsg=m)
    call expect(conflict, "POSITION= contradicts ACCESS='APPEND'")
    open (10, file='a', recl=zero, iostat=s, iomsg=m)
    call expect(bad_specifier, 'RECL=0 is not positive')
    open (10, file='a', form=later('unformatted'), pad='no', iostat=s, iomsg=m)
    call expect(conflict, 'PAD= needs a formatted connection')
    open (10, file='a', access=later('direct'), recl=4, position='append', iostat=s, iomsg=m)
    call expect(conflict, 'POSITION= cannot be given for direct access')
    open (10, file='a', access=later('stream'), recl=4, iostat=s, iomsg=m)
    call expect(conflict, 'RECL= cannot be given for stream access')
    open (10, file='a', status=later('scratch'), iostat=s, iomsg=m)
    call expect(conflict, "FILE= cannot be given with STATUS='SCRATCH'")
    open (newunit=n, status=later('old'), iostat=s, iomsg=m)
    call expect(missing, "NEWUNIT= needs FILE= or STATUS='SCRATCH'")
    open (zero - 77, file='a', iostat=s, iomsg=m)
    call expect(bad_unit, 'a negative unit number must come from NEWUNIT=, and be still open')
    open (10, file='a', access=later('direct'), iostat=s, iomsg=m)
    call expect(missing, 'direct access needs RECL=')
    open (10, file='a', action=later('erase'), iostat=s, iomsg=m)
    call expect(bad_specifier, "ACTION='erase' is not valid; it must be one of READ, WRITE, READWRITE")
    open (10, file='absent', status='old', iostat=s, iomsg=m)
    call expect(2, "cannot open 'absent': No such file or directory")
    open (10, file='.', action='read', iostat=s, iomsg=m)
    call expect(21, "cannot open '.': Is a directory")
    open (zero + 2_8**40, file='a', iostat=s, iomsg=m)
    call expect(bad_unit, 'the unit number is out of range')

    open (10, file='a', status='replace')
    open (10, form='unformatted', iostat=s, iomsg=m)
    call expect(conflict, 'FORM= cannot change while the file is connected')
    open (11, file='a', status='new', iostat=s, iomsg=m)
    call expect(17, "cannot open 'a': File exists")
    call unlink('a')
    close (10, status='delete', iostat=s, iomsg=m)
    call expect(2, "cannot delete 'a': No such file or directory")
    open (10, status='scratch')
    close (10, status=later('keep'), iostat=s, iomsg=m)
    call expect(bad_specifier, 'a scratch file cannot be kept')
  end subroutine

  subroutine connections
    open (10, file='a', status='replace', action='write')
    read (10, *, iostat=s, iomsg=m) n
    call expect(bad_action, 'the unit is connected for writing only')
    write (10, iostat=s, iomsg=m) 1
    call expect(conflict, 'the unit is connected for formatted transfers')
    write (10, '(i1)', rec=1, iostat=s, iomsg=m) 1
    call expect(conflict, 'REC= needs a unit that is connected for direct access')
    write (10, *, pos=1, iostat=s, iomsg=m) 1
    call expect(conflict, 'POS= needs a unit that is connected for stream access')
    write (10, *, asynchronous='yes', iostat=s, iomsg=m) 1
    call expect(conflict, "ASYNCHRONOUS='YES' needs a unit that was opened with it")
    write (10, *) 1, closing(10)
    call expect(conflict, 'recursive input/output: another statement is still using the unit')
    close (10)

    open (10, file='a', action='read', form='unformatted')
    write (10, iostat=s, iomsg=m) 1
    call expect(bad_action, 'the unit is connected for reading only')
    endfile (10, iostat=s, iomsg=m)
    call expect(bad_action, 'the unit is connected for reading only')
    read (10, *, iostat=s, iomsg=m) n
    call expect(conflict, 'the unit is connected for unformatted transfers')
    read (10, iostat=s, iomsg=m) n
    call expect(corrupt, 'the file ends inside a record, or it is not an unformatted sequential file of this byte order')
    close (10, status='delete')
  end subroutine

  subroutine positioning
    backspace (77, iostat=s, iomsg=m)
    call expect(bad_unit, 'the unit is not connected')
    open (10, status='scratch')
    endfile (10)
    endfile (10, iostat=s, iomsg=m)
    call expect(conflict, 'the file is positioned after its end already')
    read (10, *, iostat=s, iomsg=m) n
    call expect(conflict, 'the file is positioned after its end; REWIND or BACKSPACE it first')
    rewind (10)
    read (10, *, iostat=s, iomsg=m) n
    call expect(iostat_end, 'End of file')
    close (10)

    open (10, status='scratch', access='stream')
    backspace (10, iostat=s, iomsg=m)
    call expect(conflict, 'an unformatted stream has no records')
    write (10, pos=zero, iostat=s, iomsg=m) 1
    call expect(bad_specifier, 'POS=0 is out of range; the first is 1')
    call fseek(10, -1, 0, s)
    call expect(-1, '')
    close (10)

#ifndef _WIN32
    open (10, file='/dev/zero', access='stream', action='read')
    read (10, pos=1000000, iostat=s, iomsg=m) n
    call expect(5000, 'a pipe or a device cannot be repositioned')
    close (10)
#endif
  end subroutine

  subroutine records
    character(kind=4, len=4) :: wide
    open (10, status='scratch', access='direct', recl=4)
    write (10, iostat=s, iomsg=m) 1
    call expect(missing, 'REC= is needed, as the unit is connected for direct access')
    rewind (10, iostat=s, iomsg=m)
    call expect(conflict, 'the unit is connected for direct access')
    write (10, rec=1, iostat=s, iomsg=m) 1, 2
    call expect(full, 'the output does not fit in a record of RECL=4 bytes')
    write (10, rec=1) 1
    read (10, rec=1, iostat=s, iomsg=m) pair
    call expect(short, 'the input list needs more data than the record has')
    close (10)

    open (10, status='scratch', access='direct', form='formatted', recl=4, encoding='utf-8')
    read (10, '(a)', rec=9, iostat=s, iomsg=m) text
    call expect(bad_specifier, 'record 9 is beyond the end of the file')
    write (10, '(a)', rec=1, iostat=s, iomsg=m) repeat(char(955, 4), 3)
    call expect(full, 'the output does not fit in RECL=4 bytes')
    close (10)

    open (10, file='a', status='replace')
    write (10, '(a)') 'ab' // char(255)
    rewind (10)
    read (10, '(a)', advance='no', iostat=s, iomsg=m) text
    call expect(iostat_eor, 'End of record')
    close (10)
    open (10, file='a', encoding='utf-8')
    read (10, '(a)', iostat=s, iomsg=m) wide
    call expect(bad_value, 'character 3 is not valid UTF-8')
    close (10, status='delete')
    write (text, '(a)', iostat=s, iomsg=m) 'nine long'
    call expect(iostat_eor, 'End of record: the output does not fit in 8 characters')
  end subroutine

  subroutine formats
    text = '1'
    read (text, later('(i0)'), iostat=s, iomsg=m) n
    call expect(bad_format, 'the I edit descriptor needs a positive width for input')
    read (text, later('("n=",i1)'), iostat=s, iomsg=m) n
    call expect(bad_format, "the format of a READ has the character string 'n='")
    write (text, later('(5p,e8.1)'), iostat=s, iomsg=m) 1.0
    call expect(bad_format, 'a scale factor of 5 is out of range for an exponent form with d=1')
    write (text, later('(i1,l1)'), iostat=s, iomsg=m) 1, 2.0
    call expect(bad_format, 'the L edit descriptor cannot transfer a REAL item')
    write (text, later('(dt)'), iostat=s, iomsg=m) 1.0
    call expect(bad_format, 'the DT edit descriptor cannot transfer a REAL item')
    write (text, later('(a)'), iostat=s, iomsg=m) child('')
    call expect(bad_format, 'this item of derived type needs a DT edit descriptor')
    write (text, later('(1x)'), iostat=s, iomsg=m) 1
    call expect(bad_format, 'the format has no data edit descriptor left for this item')
    write (text, later('(i1,?)'), iostat=s, iomsg=m) 1, 2
    call expect(bad_format, "unexpected '?' in the format, at character 5 of '(i1,?)'")
  end subroutine

  subroutine values
    integer(1) :: small
    text = '1' // achar(9) // '2'
    read (text, '(i8)', iostat=s, iomsg=m) n
    call expect(bad_value, "the field '1?2     ' has a tab or a carriage return between values")
    text = '1' // achar(0)
    read (text, '(i8)', iostat=s, iomsg=m) n
    call expect(bad_value, "'1?' is not a valid INTEGER value; it has a zero byte, as a binary or UTF-16 file has")
    text = '128'
    read (text, *, iostat=s, iomsg=m) small
    call expect(overflow, "'128' is out of the range of INTEGER(1)")
    text = '0*1'
    read (text, *, iostat=s, iomsg=m) n
    call expect(bad_value, 'a repeat count is zero or too large')
  end subroutine

  subroutine children
    open (10, status='scratch')
    write (10, *, iostat=s, iomsg=m) child('form')
    call expect(conflict, 'a child data transfer must have the direction and form of its parent')
    write (10, *, iostat=s, iomsg=m) child('position')
    call expect(conflict, 'a child data transfer cannot have REC= or POS=')
    write (10, *, iostat=s, iomsg=m) child('silence')
    call expect(42, 'a defined input/output procedure gave IOSTAT=42')
    close (10)
    write (text, *, iostat=s, iomsg=m) child('inquire')
    call expect(iostat_inquire_internal_unit, 'the unit stands for an internal file')
  end subroutine
end program
