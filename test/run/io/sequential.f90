! RUN: %run_program
program sequential
  implicit none
  character(8) :: s
  integer :: u, i, n, status
  real(8), allocatable :: big(:), back(:)
  open(newunit=u, file='text', status='new')
  write(u, '(i1)') 1, 2, 3
  backspace u
  backspace u
  read(u, *) i
  if (i /= 2) error stop 1
  rewind u
  read(u, *)
  write(u, '(a)', advance='no') 'ab'
  write(u, '(t2,a)', advance='no') 'cd'
  rewind u
  read(u, '(/a3)', advance='no', size=n) s
  if (s /= 'ab' .or. n /= 3) error stop 2
  read(u, '(a)', advance='no', size=n, iostat=status) s
  if (s /= 'cd' .or. n /= 2 .or. .not. is_iostat_eor(status)) error stop 3
  read(u, '(a)', iostat=status) s
  if (.not. is_iostat_end(status)) error stop 4
  backspace u
  write(u, '(a)') 'last'
  close(u)
  open(newunit=u, file='text', position='append')
  backspace u
  read(u, '(a)', pad='no', iostat=status) s
  if (status == 0) error stop 5
  rewind u
  endfile u
  inquire(u, size=n)
  if (n /= 0) error stop 6
  close(u, status='delete')

  big = [(real(i, 8), i = 1, 50000)]
  allocate(back(size(big)))
  open(newunit=u, status='scratch', form='unformatted')
  write(u) 1, 2
  write(u) big
  write(u)
  write(u) big(::2), 'end'
  backspace u
  read(u) back(:25000), s(:3)
  if (any(back(:25000) /= big(::2)) .or. s(:3) /= 'end') error stop 7
  rewind u
  read(u) i
  read(u) back
  if (i /= 1 .or. any(back /= big)) error stop 8
  read(u, iostat=status) i
  if (status <= 0) error stop 9
  rewind u
  write(u) 3
  read(u, end=10) i
  error stop 10
10 close(u)

  ! Many buffers' worth, walked backwards.
  open(newunit=u, status='scratch')
  write(u, '(i0)') (i, i = 1, 40000)
  do i = 40000, 1, -1
    backspace u
    read(u, *) n
    if (n /= i) error stop 11
    backspace u
  end do
end program
