! RUN: %run_program
program namelists
  implicit none
  type base
    integer :: id = 0
  end type
  type, extends(base) :: item
    real :: w(2) = 0
  end type
  type(item) :: items(0:1), saved(0:1)
  integer :: n, grid(2, 2), status
  integer, allocatable :: list(:)
  character(6) :: word
  logical :: t, f
  complex :: z
  character(50) :: lines(20)
  character(200) :: message
  namelist /small/ n, word, grid
  namelist /all/ n, word, grid, items, list, t, f, z
  n = 1; word = 'a"b'; grid = 0; list = [0, 0, 0]; t = .false.; f = .true.; z = 0
  write(lines, small)
  call expect(lines(1), ' &SMALL')
  call expect(lines(2), ' N=1          ,')
  call expect(lines(3), ' WORD="a""b   ",')
  call expect(lines(4), ' GRID= 4*0          ,')
  call expect(lines(5), ' /')
  lines = ''
  lines(:8) = [character(50) :: 'A title', '&allother n=9 /', ' &ALL ! a comment', "word(2:3) = 'xy', grid(2,:) = 2*5", &
    'items(0) = 1 2 3 items(1)%w(2)=4, items%id=,8', 'list(2) = 6, 7 t = t f', '= f z = (1,', '2) /']
  read(lines, all)
  if (n /= 1 .or. word /= 'axy' .or. any([grid] /= [0, 5, 0, 5]) .or. any(list /= [0, 6, 7])) error stop 1
  if (any(items%id /= [1, 8]) .or. any(items(0)%w /= [2, 3]) .or. any(items(1)%w /= [0, 4])) error stop 2
  if (.not. t .or. f .or. z /= (1, 2)) error stop 3
  open(10, status='scratch')
  write(10, nml=all)
  saved = items
  items = item(); word = ''; z = 0
  rewind 10
  read(10, nml=all)
  if (any(items%id /= saved%id) .or. any(items%w(2) /= saved%w(2)) .or. word /= 'axy' .or. z /= (1, 2)) error stop 4
  read(10, nml=all, iostat=status)
  if (.not. is_iostat_end(status)) error stop 5
  lines(:5) = [character(50) :: '&all t = f', 'f', '', '= t', '/']
  read(lines, all)
  if (t .or. .not. f) error stop 7
  lines(:4) = [character(50) :: '&small typo=1 /', '&small grid(3,1)=1 /', '&small n=1,2 /', '&small n=1.5 /']
  do n = 1, 4
    call fails(lines(n))
  end do
contains
  subroutine fails(text)
    character(*), intent(in) :: text
    integer :: n, grid(2, 2)
    namelist /small/ n, grid
    read(text, small, iostat=status, iomsg=message)
    if (status <= 0 .or. index(message, 'small') == 0) error stop 6
  end subroutine

  subroutine expect(actual, expected)
    character(*), intent(in) :: actual, expected
    if (actual == expected) return
    print "(5a)", "got [", trim(actual), "], expected [", expected, "]"
    error stop
  end subroutine
end program
