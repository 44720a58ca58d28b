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
  !ERROR: the F edit descriptor needs a positive width for input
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

subroutine units(u, s)
  integer :: u
  character(10) :: s
  !ERROR: the unit of CLOSE must be an integer
  close (*)
  !ERROR: the unit of CLOSE must be a scalar integer
  close (s)
  !ERROR: ERR= needs a statement label
  close (u, err=u)
  !ERROR: STATUS= needs an expression
  close (u, status=*)
  !ERROR: a format must be '*', a label or a character expression
  write (u, fmt=1:2) u
  !ERROR: this statement cannot have a list of items
  inquire (u) u
end subroutine

subroutine transfers(u, s)
  integer :: u, n
  character(10) :: s
  namelist /group/ n
  !ERROR: NML= cannot appear with a format
  write (u, fmt='(a)', nml=group)
  !WARNING: the unit '*' is formatted, so this fails
  write (*) n
  !ERROR: REC= needs a unit number
  write (s, '(i1)', rec=1) n
  !ERROR: REC= cannot appear in a list-directed or namelist transfer
  write (u, *, rec=1) n
  !ERROR: ADVANCE= cannot appear with an internal file
  write (s, '(i1)', advance='no') n
  !ERROR: DECIMAL= cannot appear in an unformatted transfer
  write (u, decimal='comma') n
  !ERROR: DELIM= needs a list-directed or namelist transfer
  write (u, '(i1)', delim='quote') n
  !ERROR: ASYNCHRONOUS= must be a constant in a data transfer statement
  write (u, asynchronous=s) n
  !ERROR: ASYNCHRONOUS= can be 'YES' only with a unit number
  write (*, *, asynchronous='yes') n
  !WARNING: IOSTAT=
  read (u, *, iostat=n) (x, n = 1, 2)
end subroutine

subroutine connections(u, s)
  integer :: u, n
  character(10) :: s
  !ERROR: NEWUNIT= cannot appear with a unit
  open (u, newunit=n, file=s)
  !ERROR: POSITION= cannot appear with ACCESS='DIRECT'
  open (u, access='direct', recl=1, position='append')
  !ERROR: RECL= cannot appear with ACCESS='STREAM'
  open (u, access='stream', recl=1)
  !ERROR: PAD= cannot appear with FORM='UNFORMATTED'
  open (u, form='unformatted', pad='no')
  !ERROR: FILE= cannot appear with a unit
  inquire (u, file=s)
  !ERROR: IOLENGTH= must be the only specifier
  inquire (iolength=n, unit=u) s
  !ERROR: IOLENGTH= needs a list of items
  inquire (iolength=n)
end subroutine

subroutine unknown_items(any_rank, anything)
  real :: any_rank(..)
  class(*) :: anything
  namelist /group/ any_rank
  !ERROR: the size of this array is not known, so it cannot be an input/output item
  read (*, group)
  !ERROR: an input/output item cannot be CLASS(*) or TYPE(*)
  print *, anything
  !ERROR: an implied DO in an input/output list cannot have a type specification
  print *, (i, integer :: i = 1, 2)
end subroutine
