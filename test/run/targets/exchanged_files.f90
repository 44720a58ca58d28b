! The host and the target write the same bytes, and each reads what the other wrote. So every target reads any other's.
! REQUIRES: emulated
! RUN: %host_rflang %s -o native && %rflang -O2 %s -o foreign
! RUN: ./native write host && ./foreign write target
! RUN: ./native read target && ./foreign read host
! RUN: cmp host.records target.records && cmp host.direct target.direct && cmp host.stream target.stream
! RUN: cmp host.swapped target.swapped
program exchanged_files
  implicit none
  type :: sample
    integer(1) :: small = 10
    real(8) :: middling = 1/3d0
    character(3) :: text = achar(13) // achar(10) // achar(26)
    logical :: yes = .true.
    integer(16) :: vast = -2_16**100
    complex(16) :: precise = cmplx(1/3.0_16, -huge(1.0_16), 16)
    character(2, 4) :: wide = char(955, 4) // char(10, 4)
    real :: many(50000) = 0.1
  end type
  type(sample), parameter :: original = sample()
  character(9) :: action, stem
  integer :: length

  call get_command_argument(1, action)
  call get_command_argument(2, stem)
  inquire (iolength=length) original
  open (10, file=trim(stem) // '.records', form='unformatted', action=action)
  open (11, file=trim(stem) // '.stream', access='stream', action=action)
  open (12, file=trim(stem) // '.swapped', form='unformatted', convert='big_endian', action=action)
  open (13, file=trim(stem) // '.direct', access='direct', recl=length, action=action)
  if (action == 'write') call write_all()
  if (action == 'read') call read_all()
contains
  subroutine write_all()
    integer :: unit
    do unit = 10, 12
      write (unit) length
      write (unit) original
    end do
    write (13, rec=2) original
    write (13, rec=1) length
  end subroutine

  subroutine read_all()
    type(sample) :: copy
    integer :: unit, stored
    do unit = 10, 13
      copy = sample(0, 0, '', .false., 0, 0, 4_'', 0)
      if (unit < 13) read (unit) stored
      if (unit < 13) read (unit) copy
      if (unit == 13) read (unit, rec=1) stored
      if (unit == 13) read (unit, rec=2) copy
      if (stored /= length .or. copy%small /= original%small .or. copy%middling /= original%middling) error stop 1
      if (copy%text /= original%text .or. .not. copy%yes .or. copy%vast /= original%vast) error stop 2
      if (copy%precise /= original%precise .or. copy%wide /= original%wide .or. any(copy%many /= 0.1)) error stop 3
    end do
  end subroutine
end program
