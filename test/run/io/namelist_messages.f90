! RUN: %run_program
! What each mistake in namelist input is called.
program namelist_messages
  implicit none
  type :: record
    integer :: parts(2)
  end type
  integer :: n, list(3)
  character(4) :: word
  type(record) :: records(2)
  namelist /g/ n, list, word, records

  call refuse("&g n=1 &h /", "in namelist group 'g': '/' is missing before the group 'h'")
  call refuse("&g 7 /", "expected a name, found '7 /'")
  call refuse("&g n=1, 2 /", "too many values for 'n', at '2 /'")
  call refuse("&g n 1 /", "expected '=' after 'n'")
  call refuse("&g list=4*1 /", "for 'list': the repeat count is too large")
  call refuse("&g word=a/b /", "the character value 'a/b /' needs quotes")
  call refuse("&g list(1,1)=1 /", "the array has rank 1")
  call refuse("&g list(1:2:0)=1 /", "'1:2:0' is not a valid subscript")
  call refuse("&g list(3:1)=1 /", "the section '3:1' has no elements")
  call refuse("&g list(4)=1 /", "the subscript '4' is out of the range 1:3")
  call refuse("&g list(i)=1 /", "'i' is not an integer")
  call refuse("&g n(1)=1 /", "it has too many parentheses")
  call refuse("&g word(2:5)='a' /", "'2:5' is not a substring range within 1:4")
  call refuse("&g other=1 /", "the group has no object named 'other'")
  call refuse("&g records(1)%other=1 /", "there is no component named 'other'")
  call refuse("&g records%parts=1 /", "more than one of its parts is an array")
  call refuse("&h s='open /" // new_line('') // "&g n=1 /", &
    "a character value before the namelist group 'g' lacks its closing quote")
  call refuse(char(255) // char(254) // '&' // char(0), "the file is in UTF-16; save it as UTF-8 or ASCII")
contains
  subroutine refuse(input, expected)
    character(*), intent(in) :: input, expected
    character(200) :: message
    integer :: status
    open (10, status='scratch')
    write (10, '(a)') input
    rewind (10)
    message = ''
    read (10, g, iostat=status, iomsg=message)
    close (10)
    if (status <= 0 .or. index(message, expected) == 0) then
      print *, input, ' gave ', status, trim(message)
      error stop
    end if
  end subroutine
end program
