! Namelist input as people write it is read as they mean it, or is an error. No value is dropped in silence.
! Each text is read from a file, and from an internal file that holds line feeds. `|` stands for the end of a line.
! RUN: %run_program

program namelist_as_written
  implicit none
  integer :: i, j, v(3)
  logical :: t, f
  character(8) :: s, words(3)
  namelist /g/ i, j, v, t, f, s, words

  ! What comes before the group.
  call reads("&notes|Yesterday's case|&end|&g i=1 /", 'i=1')
  call reads("&notes|the '90s, a 5"" pipe|/|&g i=1 s=""a"" /", 'i=1 s=a')
  call reads("&h s='&g i=2 /' /|&g i=1 /", 'i=1')
  call reads("&h s='a|&g i=2 /' /|&g i=1 /", 'i=1')
  call reads("&h s='a!' / &g i=1 /", 'i=1')
  call reads('! &g i=2 /|#&g i=3 /|see &g below|&g-old i=4 /|&g i=1 /', 'i=1')
  call fails("&h s='open /|&g i=1 /", 'closing quote')
  call fails("&h s='open /|&g s='a' /", 'closing quote')
  call fails(char(255) // char(254) // '&' // char(0) // 'g' // char(0), 'UTF-16')

  ! Comments and line ends.
  call reads('&g ! i=2|i=1 ! j=3 /|j=2 v=1, ! a|2 ! b|,3/', 'i=1 j=2 v=1,2,3')
  call reads('&g t=t f|=t s=i|j|=2 /', 'j=2 t f s=i')

  ! Marks that continue or end the group.
  call reads('&g i=1, &| j=2 & ! more|/', 'i=1 j=2')
  call reads('&g v=1, &| & 2 &|, 3 &|&j=2 /', 'j=2 v=1,2,3')
  call reads('&g i=1|&|j=2', 'i=1')
  call reads('$g i=1 $|j=2', 'i=1')
  call reads('&g i=1&end', 'i=1')
  call fails('&g i=1 &|&h j=2 /', "'/' is missing")

  ! Values without quotes.
  call reads('&g s = out.dat words = a, 2*b-c i=1 /', 'i=1 s=out.dat words=a,b-c,b-c')
  call reads('&g s=results/', 's=results')
  call reads('&g words= , 2*"./out" i=1 /', 'i=1 words=,./out,./out')
  call reads('&g s=|i=1 /', 'i=1')
  call reads('&g|s=12/ and a remark', 's=12')
  call fails('&g s=./out i=1 /', 'needs quotes')
  call fails('&g s=/tmp/out i=1 /', 'needs quotes')
  call fails('&g s=2020/out i=1 /', 'needs quotes')
  call fails('&g|s=out/|i=1|/', 'needs quotes')
  call fails('&g s=a&b i=1 /', 'needs quotes')
  call fails("&g words='a' the first i=1 /", 'needs quotes')
  call fails('&g words=a # first|/', 'needs quotes')
  call fails('&g s=my file /', "expected '='")
  call fails('&g t=.true.f=.true. /', 'LOGICAL')
contains
  subroutine reads(text, expected)
    character(*), intent(in) :: text, expected
    character(200) :: outcome
    integer :: way
    do way = 1, 2
      if (attempt(text, way == 1, outcome) == 0 .and. outcome == expected) cycle
      print *, text, ' gives ', trim(outcome)
      error stop 1
    end do
  end subroutine

  subroutine fails(text, expected)
    character(*), intent(in) :: text, expected
    character(200) :: outcome
    integer :: way, status
    do way = 1, 2
      status = attempt(text, way == 1, outcome)
      if (status > 0 .and. index(outcome, expected) > 0) cycle
      print *, text, ' gives ', trim(outcome)
      error stop 2
    end do
  end subroutine

  integer function attempt(text, is_internal, outcome) result(status)
    character(*), intent(in) :: text
    logical, intent(in) :: is_internal
    character(*), intent(out) :: outcome
    character(len(text)) :: lines
    integer :: k, unit
    lines = text
    do k = 1, len(lines)
      if (lines(k:k) == '|') lines(k:k) = new_line('a')
    end do
    i = 0; j = 0; v = 0; t = .false.; f = .false.; s = ''; words = ''
    if (is_internal) then
      read (lines, g, iostat=status, iomsg=outcome)
    else
      open (newunit=unit, status='scratch')
      write (unit, '(a)') lines
      rewind (unit)
      read (unit, g, iostat=status, iomsg=outcome)
      close (unit)
    end if
    if (status == 0) outcome = changes()
  end function

  function changes() result(text)
    character(200) :: text
    text = ''
    if (i /= 0) write (text(len_trim(text) + 2:), '("i=", i0)') i
    if (j /= 0) write (text(len_trim(text) + 2:), '("j=", i0)') j
    if (any(v /= 0)) write (text(len_trim(text) + 2:), '("v=", *(i0, :, ","))') v
    if (t) text = trim(text) // ' t'
    if (f) text = trim(text) // ' f'
    if (s /= '') text = trim(text) // ' s=' // s
    if (any(words /= '')) text = trim(text) // ' words=' // trim(words(1)) // ',' // trim(words(2)) // ',' // words(3)
    text = adjustl(text)
  end function
end program
