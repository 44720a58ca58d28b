! RUN: %run_program
! What INQUIRE says of each sort of connection, and of files and units that have none.
program inquiries
  implicit none
  character(12) :: words(6)
  integer :: number, length, next
  logical :: is_named, is_open, is_pending

  open (10, file='text', status='replace', position='rewind', delim='quote', pad='no', sign='plus', encoding='utf-8')
  inquire (10, sequential=words(1), direct=words(2), stream=words(3), formatted=words(4), unformatted=words(5), &
    position=words(6), named=is_named)
  call expect(1, 'YES NO NO YES NO REWIND')
  if (.not. is_named) error stop 2
  inquire (10, read=words(1), readwrite=words(2), delim=words(3), pad=words(4), sign=words(5), encoding=words(6))
  call expect(3, 'YES YES QUOTE NO PLUS UTF-8')
  write (10, '(a)') 'one', 'two'
  inquire (10, position=words(1))
  rewind (10)
  inquire (10, position=words(2))
  read (10, *)
  inquire (10, position=words(3))
  open (10, position='append')
  inquire (10, position=words(4))
  write (10, '(a)') 'three'
  open (10, position='rewind')
  inquire (10, position=words(5), asynchronous=words(6))
  call expect(4, 'APPEND REWIND UNSPECIFIED APPEND REWIND NO')
  read (10, *) words(:3)
  close (10)
  words(4:) = ''
  call expect(5, 'one two three')

  open (10, status='scratch', access='direct', recl=8, asynchronous='yes')
  write (10, rec=3) 1
  inquire (10, direct=words(1), unformatted=words(2), position=words(3), blank=words(4), pad=words(5), &
    asynchronous=words(6), recl=length, nextrec=next, named=is_named)
  call expect(6, 'YES YES UNDEFINED UNDEFINED UNDEFINED YES')
  if (length /= 8 .or. next /= 4 .or. is_named) error stop 7
  close (10)

  open (10, file='bytes', access='stream', action='write', convert='big_endian')
  inquire (10, stream=words(1), sequential=words(2), read=words(3), readwrite=words(4), convert=words(5), &
    encoding=words(6), recl=length)
  call expect(8, 'YES NO NO NO BIG_ENDIAN UNDEFINED')
  if (length /= -2) error stop 9
  close (10)

  inquire (file='text', read=words(1), write=words(2), readwrite=words(3), access=words(4), direct=words(5), &
    name=words(6), opened=is_open, named=is_named, number=number, recl=length)
  call expect(10, 'YES YES YES UNDEFINED UNKNOWN text')
  if (is_open .or. .not. is_named .or. number /= -1 .or. length /= -1) error stop 11
  inquire (77, read=words(1), write=words(2), form=words(3), position=words(4), encoding=words(5), delim=words(6), &
    pending=is_pending, named=is_named)
  call expect(12, 'UNKNOWN UNKNOWN UNDEFINED UNDEFINED UNKNOWN UNDEFINED')
  if (is_pending .or. is_named) error stop 13
contains
  subroutine expect(check, expected)
    integer, intent(in) :: check
    character(*), intent(in) :: expected
    character(80) :: answers
    integer :: i
    write (answers, '(*(a, 1x))') (trim(words(i)), i = 1, size(words))
    if (answers /= expected) then
      print *, trim(answers)
      error stop check
    end if
  end subroutine
end program
