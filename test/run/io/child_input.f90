! A parent and its child statements read one sequence of values: separators, repeat counts and the slash carry over.
! RUN: %run_program

module pairs
  implicit none
  type pair
    integer :: a = 0, b = 0
  contains
    procedure :: get
    generic :: read(formatted) => get
  end type
  character(10) :: way
contains
  subroutine get(self, unit, iotype, v_list, iostat, iomsg)
    class(pair), intent(inout) :: self
    integer, intent(in) :: unit, v_list(:)
    character(*), intent(in) :: iotype
    integer, intent(out) :: iostat
    character(*), intent(inout) :: iomsg
    integer :: a, b
    namelist /inner/ a, b
    select case (way)
    case ('list')
      read (unit, *, iostat=iostat, iomsg=iomsg) self%a
      if (iostat == 0) read (unit, *, iostat=iostat, iomsg=iomsg) self%b
    case ('mixed')
      read (unit, '(i1)', iostat=iostat, iomsg=iomsg) self%a
      if (iostat == 0) read (unit, *, iostat=iostat, iomsg=iomsg) self%b
    case ('namelist')
      a = 0; b = 0
      read (unit, inner, iostat=iostat, iomsg=iomsg)
      self%a = a; self%b = b
    end select
  end subroutine
end module

program child_input
  use pairs
  implicit none
  type(pair) :: x, y
  integer :: i, j
  character(80) :: lines(3)
  namelist /outer/ i, x, y, j

  way = 'list'
  call list('1,2,3,4,5,6', [1, 2, 3, 4, 5, 6])
  call list('1 , 2 , 3 4 , 5 , 6', [1, 2, 3, 4, 5, 6])
  call list('1,,3,4,,6', [1, 0, 3, 4, 0, 6])
  call list('2*1,3*2,6', [1, 1, 2, 2, 2, 6])
  call list('1 3* 5 6', [1, 0, 0, 0, 5, 6])
  call list('1,2/3,4,5,6', [1, 2, 0, 0, 0, 0])
  call group('&outer i=1,x=2,3,y=4,5,j=6/', [1, 2, 3, 4, 5, 6])
  call group('&outer x=2 y=2*4 j=6 /', [0, 2, 0, 4, 4, 6])
  call group('&outer j=6 x=2&end', [0, 2, 0, 0, 0, 6])

  call clear
  lines = [character(80) :: '&outer x=2, ! a comment', '3', ', y=,5 /']
  read (lines, outer)
  call expect([0, 2, 3, 0, 5, 0])

  call clear
  lines = [character(80) :: '1;2', ';3;', '4;5;6']
  read (lines, *, decimal='comma') i, x, y, j
  call expect([1, 2, 3, 4, 5, 6])

  call clear
  lines(1) = '2,3,4,5'
  read (lines(1), '(2dt)') x, y
  call expect([0, 2, 3, 4, 5, 0])

  way = 'mixed'
  call list('1,2,3,4,5,6', [1, 2, 3, 4, 5, 6])

  way = 'namelist'
  call list('1, &inner a=2 b=3 /, &inner b=5 /, 6', [1, 2, 3, 0, 5, 6])
  call group('&outer x=&inner a=2 /, y= &inner b=5 &end j=6 /', [0, 2, 0, 0, 5, 6])
contains
  subroutine clear
    i = 0; j = 0; x = pair(); y = pair()
  end subroutine

  subroutine list(text, expected)
    character(*), intent(in) :: text
    integer, intent(in) :: expected(:)
    call clear
    read (text, *) i, x, y, j
    call expect(expected)
  end subroutine

  subroutine group(text, expected)
    character(*), intent(in) :: text
    integer, intent(in) :: expected(:)
    call clear
    read (text, outer)
    call expect(expected)
  end subroutine

  subroutine expect(expected)
    integer, intent(in) :: expected(:)
    if (all([i, x%a, x%b, y%a, y%b, j] == expected)) return
    print *, 'got', i, x%a, x%b, y%a, y%b, j, 'instead of', expected
    error stop
  end subroutine
end program
