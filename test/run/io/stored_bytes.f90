! The bytes of unformatted files, which every later release must read and write alike.
! REQUIRES: x86_64-target || aarch64-target
! RUN: %run_program

program stored_bytes
  implicit none
  type :: padded
    integer(1) :: small = 1
    integer :: large = 2
  end type
  integer :: numbers(3), last

  open (10, file='data', form='unformatted', status='replace')
  write (10) 258_2, -2_8, .true., .false._1, 'ab', 4_'c'
  write (10)
  write (10) 1.0, 2d0, (1.0, -2.0), padded()
  call expect('15000000 0201 FEFFFFFFFFFFFFFF 01000000 00 6162 63000000 15000000 00000000 00000000' // &
              '19000000 0000803F 0000000000000040 0000803F000000C0 01 02000000 19000000')

  open (10, file='data', form='unformatted', status='replace', convert='big_endian')
  write (10) 'ab', 4_'c', (1.0, -2.0), padded()
  call expect('00000013 6162 00000063 3F800000C0000000 01 00000002 00000013')

  open (10, file='data', access='direct', recl=6, status='replace')
  write (10, rec=2) 7
  call expect('000000000000 070000000000')

  open (10, file='data', access='stream', status='replace')
  write (10) 7
  write (10) 'ab'
  call expect('07000000 6162')

  ! A record in three parts, as one of over 2 GiB is stored.
  open (10, file='data', access='stream', status='replace')
  write (10) -4, 1, 4, -4, 2, -4, 4, 3, -4, 4, 9, 4
  close (10)
  open (10, file='data', form='unformatted')
  read (10) numbers
  backspace 10
  read (10)
  read (10) last
  if (any(numbers /= [1, 2, 3]) .or. last /= 9) error stop 1
contains
  subroutine expect(spaced)
    character(*), intent(in) :: spaced
    character(:), allocatable :: expected
    character(200) :: actual
    integer(1) :: bytes(100)
    integer :: length, i
    close (10)
    open (10, file='data', access='stream')
    inquire (10, size=length)
    read (10) bytes(:length)
    close (10)
    write (actual, '(*(z2.2))') bytes(:length)
    expected = ''
    do i = 1, len(spaced)
      expected = expected // trim(spaced(i:i))
    end do
    if (actual /= expected) error stop trim(actual)
  end subroutine
end program
