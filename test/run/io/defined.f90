! RUN: %run_program
module shapes
  implicit none
  type box
    integer, allocatable :: side
  contains
    procedure :: put, get
    generic :: write(formatted) => put
    generic :: read(formatted) => get
  end type
  type, extends(box) :: crate
  contains
    procedure :: put => put_crate
  end type
  type pair
    sequence
    integer :: a, b
  end type
  interface write(unformatted)
    module procedure put_swapped
  end interface
contains
  subroutine put(self, unit, iotype, v_list, iostat, iomsg)
    class(box), intent(in) :: self
    integer, intent(in) :: unit, v_list(:)
    character(*), intent(in) :: iotype
    integer, intent(out) :: iostat
    character(*), intent(inout) :: iomsg
    if (iotype == 'DTfail') then
      iostat = 77
      iomsg = 'no good'
    else if (iotype == 'NAMELIST') then
      write(unit, '(i0)', iostat=iostat) self%side
    else
      write(unit, '(a,*(i2))', iostat=iostat) iotype, v_list, self%side
    end if
  end subroutine

  subroutine put_crate(self, unit, iotype, v_list, iostat, iomsg)
    class(crate), intent(in) :: self
    integer, intent(in) :: unit, v_list(:)
    character(*), intent(in) :: iotype
    integer, intent(out) :: iostat
    character(*), intent(inout) :: iomsg
    write(unit, '("[",dt,"]")', iostat=iostat) self%box
  end subroutine

  subroutine get(self, unit, iotype, v_list, iostat, iomsg)
    class(box), intent(inout) :: self
    integer, intent(in) :: unit, v_list(:)
    character(*), intent(in) :: iotype
    integer, intent(out) :: iostat
    character(*), intent(inout) :: iomsg
    if (.not. allocated(self%side)) allocate(self%side)
    if (iotype == 'DT') then
      read(unit, '(i3)', iostat=iostat) self%side
    else
      read(unit, *, iostat=iostat) self%side
    end if
  end subroutine

  subroutine put_swapped(self, unit, iostat, iomsg)
    type(pair), intent(in) :: self
    integer, intent(in) :: unit
    integer, intent(out) :: iostat
    character(*), intent(inout) :: iomsg
    write(unit, iostat=iostat) self%b, self%a
  end subroutine
end module

program defined
  use shapes
  implicit none
  type(box) :: b, two(2)
  class(box), allocatable :: any_box
  character(40) :: s, message, lines(3)
  integer :: status, v(3)
  namelist /group/ b
  b = box(5)
  write(s, '(a,dt"x"(1,2),a)') '<', b, '>'
  call expect(s, '<DTx 1 2 5>')
  write(s, *) b
  call expect(s, ' LISTDIRECTED 5')
  allocate(any_box, source=crate(6))
  write(s, '(dt)') any_box
  call expect(s, '[DT 6]')
  write(s, '(dt"fail")', iostat=status, iomsg=message) b
  if (status /= 77 .or. message /= 'no good') error stop 1
  s = '7, 8 9'
  read(s, *) two, v(1)
  if (two(1)%side /= 7 .or. two(2)%side /= 8 .or. v(1) /= 9) error stop 2
  write(lines, group)
  call expect(lines(2), ' B=5')
  b%side = 0
  read(lines, group)
  if (b%side /= 5) error stop 3
  open(10, status='scratch')
  write(10, '(a)') '1234567'
  rewind 10
  read(10, '(i2,dt)', advance='no', size=v(2)) v(1), b
  if (b%side /= 345 .or. v(2) /= 5) error stop 5
  close(10)
  open(10, status='scratch', form='unformatted')
  write(10) pair(1, 2), 3
  rewind 10
  read(10) v
  if (any(v /= [2, 1, 3])) error stop 4
  close(10)
  deallocate(any_box, b%side, two(1)%side, two(2)%side)
contains
  subroutine expect(actual, expected)
    character(*), intent(in) :: actual, expected
    if (actual == expected) return
    print "(5a)", "got [", trim(actual), "], expected [", expected, "]"
    error stop
  end subroutine
end program
