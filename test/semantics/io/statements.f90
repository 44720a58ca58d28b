! RUN: %check_diagnostics %s
subroutine specifiers(u, s, x)
  integer :: u, n
  character(10) :: s, lines(3)
  real :: x
  namelist /group/ n
  open(newunit=u, file=s, status='Old  ')
  !ERROR: OPEN has no FIL= specifier
  open(u, fil=s)
  !ERROR: STATUS='ANCIENT' is not valid
  open(u, status='ancient')
  !WARNING: STATUS='ANCIENT' is not valid
  open(u, status='ancient', iostat=n)
  !ERROR: FILE= must be a scalar of type default CHARACTER
  open(u, file=1)
  !ERROR: NEWUNIT= needs FILE= or STATUS='SCRATCH'
  open(newunit=u)
  !ERROR: FILE= cannot appear with STATUS='SCRATCH'
  open(u, file=s, status='scratch')
  !ERROR: RECL= must be positive
  open(u, recl=0)
  !ERROR: IOSTAT= appears more than once
  close(u, iostat=n, iostat=n)
  !ERROR: CLOSE needs a unit
  close(iostat=n)
  !ERROR: INQUIRE needs a unit or FILE=
  inquire(size=n)
  !ERROR: a unit must be a scalar integer, '*' or a character variable
  write(x, *) n
  !ERROR: an internal file cannot have a vector subscript
  read(lines([1, 2]), *) n
  !ERROR: an internal file needs a format
  write(s) n
  !ERROR: WRITE has no END= specifier
  write(u, *, end=10) n
  !ERROR: ADVANCE= needs an explicit format
  write(u, *, advance='no') n
  !ERROR: EOR= needs ADVANCE='NO'
  read(u, '(i1)', eor=10) n
  !ERROR: END= cannot appear with REC=
  read(u, rec=1, end=10) n
  !ERROR: ID= needs ASYNCHRONOUS='YES'
  write(u, id=n) x
  !ERROR: a namelist transfer cannot have a list of items
  write(u, group) x
  !ERROR: NML= needs the name of a namelist group
  read(u, nml=s)
10 end subroutine

subroutine formats(x)
  real :: x
  print 10, x
10 format(1p, 2(f5.1, :, 'a''b'))
  !ERROR: expected '.' and a number of digits in the F edit descriptor
20 format(f5)
  !ERROR: expected ')' at the end of the format
  print '(f5.1', x
  !ERROR: a format must be '*', a label, a default character expression
  print x
  print '(2f5.1, i2, 2(f5.1))', (1.0, 2.0), 3, x, x
  !WARNING: the I edit descriptor cannot transfer this REAL(4) item
  print '(a, 1x, i5)', 'x', x
  !WARNING: the F edit descriptor needs a positive width for input
  read '(f0.2)', x
end subroutine

subroutine items(any)
  type node
    integer, pointer :: next
  end type
  type plain
    integer :: n
  end type
  type(node) :: list
  class(plain) :: any
  !ERROR: as component 'next' of type 'node' is a pointer
  print *, list
  !ERROR: a polymorphic item needs a defined input/output procedure
  print *, any
  print *, any%n, list%next
end subroutine

pure subroutine quiet(s)
  character(*), intent(out) :: s
  write(s, *) 1
  !ERROR: a pure procedure cannot do external input/output
  print *, 1
end subroutine
