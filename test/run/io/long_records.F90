! A statement that needs a few characters of a long record costs no more than those. Were each to cost the whole
! record, this program would run for hours.
! RUN: %run_program

program long_records
  implicit none
#include "Inputs/line_end.h"
  integer, parameter :: values = 10000000, steps = 30000
  character(:), allocatable :: text
  text = repeat('1.5 ', values)
  call internal_file
  call wide_internal_file
  call direct_access
  call overwritten_from_the_left
  call stream
  call unicode_stream
  call partly_loaded
  call into_its_own_file
contains
  subroutine internal_file
    integer :: i
    real :: x, y
    do i = 1, steps
      read (text(4 * i - 3:), *) x
      read (text(4 * i - 3:), '(f3.0)') y
      if (x /= 1.5 .or. y /= 1.5) error stop 1
    end do
  end subroutine

  subroutine wide_internal_file
    character(:, kind=4), allocatable :: wide
    character(700, kind=4) :: lines(2), word
    integer :: i
    real :: x, y
    complex :: z
    wide = text(:len(text) / 4)
    do i = 1, steps
      read (wide(4 * i - 3:), *) x
      read (wide(4 * i - 3:), '(f3.0)') y
      if (x /= 1.5 .or. y /= 1.5) error stop 16
    end do
    ! Each kind of value lies across the end of what is loaded first.
    do i = 230, 270
      lines(1) = repeat(' ', i) // "2*1.25,(1.5, 2.5) 'it''s" // repeat('x', 300) // "'"
      lines(2) = '8'
      read (lines, *) x, y, z, word
      if (x /= 1.25 .or. y /= 1.25 .or. z /= (1.5, 2.5) .or. len_trim(word) /= 304) error stop 17
      read (lines, '(a1 / f1.0)') word, x
      if (x /= 8) error stop 18
    end do
  end subroutine

  subroutine direct_access
    integer :: i, unit, next
    real :: x, y
    open (newunit=unit, status='scratch', access='direct', form='formatted', recl=len(text))
    write (unit, '(a)', rec=1) text, '2.5'
    do i = 1, steps
      read (unit, '(t4097, f3.0 / f3.0)', rec=1) x, y
      inquire (unit, nextrec=next)
      if (x /= 1.5 .or. y /= 2.5 .or. next /= 3) error stop 19
    end do
    close (unit)
  end subroutine

  subroutine overwritten_from_the_left
    integer :: i, unit, length
    character(2) :: field
    open (newunit=unit, status='scratch')
    write (unit, '(a, t1)', advance='no') text
    do i = 1, 10 * steps
      write (unit, '(a)', advance='no') 'x'
    end do
    rewind (unit)
    read (unit, '(t300000, a)') field
    inquire (unit, size=length)
    if (field /= 'x1' .or. length /= len(text) + len(line_end)) error stop 20
    close (unit)
  end subroutine

  subroutine stream
    integer :: i, unit, position
    character(4) :: field
    real :: x
    open (newunit=unit, status='scratch', access='stream', form='formatted')
    write (unit, '(a)') 'heads'(:5 - len(line_end)), text, 'tail'
    read (unit, '(a)', pos=1) field
    do i = 1, steps
      read (unit, '(a)', advance='no') field
      inquire (unit, pos=position)
      if (field /= '1.5' .or. position /= 6 + 4 * i) error stop 2
    end do
    do i = steps, 1, -1
      read (unit, '(tl2, a)', advance='no', pos=4 + 4 * i) field
      inquire (unit, pos=position)
      if (field /= '5 1.' .or. position /= 8 + 4 * i) error stop 3
      read (unit, *, pos=2 + 4 * i) x
      if (x /= 1.5) error stop 4
    end do
    read (unit, '(a)') field
    if (field /= 'tail') error stop 5
    do i = 1, steps
      read (unit, '(a)', advance='no', pos=2 + 4 * i) field
      if (field /= '1.5') error stop 10
      write (unit, '(a)', advance='no', pos=2 + 4 * i) '2'
    end do
    read (unit, *, pos=10) x
    if (x /= 2.5) error stop 6
    close (unit)
  end subroutine

  subroutine unicode_stream
    character(2, kind=4), parameter :: pair = 4_'a' // char(int(z'20ac'), 4)
    character(2, kind=4) :: field
    integer :: i, unit, position
    open (newunit=unit, status='scratch', access='stream', form='formatted', encoding='utf-8')
    write (unit, '(a)') repeat(pair, 10 * steps)
    rewind (unit)
    do i = 1, steps
      read (unit, '(a)', advance='no') field
      inquire (unit, pos=position)
      if (field /= pair .or. position /= 1 + 4 * i) error stop 7
    end do
    do i = steps, 1, -1
      read (unit, '(a)', advance='no', pos=4 * i - 2) field
      inquire (unit, pos=position)
      if (field /= pair(2:) // pair(:1) .or. position /= 2 + 4 * i) error stop 8
    end do
    close (unit)
  end subroutine

  ! Whatever follows non-advancing input finds the end of the record, wherever that falls in the buffers.
  subroutine partly_loaded
    integer :: length, unit, status, count
    character(9000) :: rest
    character(2) :: field
    do length = 4090, 4100
      open (newunit=unit, status='scratch')
      write (unit, '(a)') repeat('x', length - 2) // 'yz' // repeat(achar(13), 2 - len(line_end)), 'next'
      rewind (unit)
      read (unit, '(a)', advance='no') field
      read (unit, '(a)', advance='no', size=count, iostat=status) rest
      if (.not. is_iostat_eor(status) .or. count /= length - 2 .or. rest(count - 1:) /= 'yz') error stop 11
      rewind (unit)
      read (unit, '(a, 4000x)', advance='no') field
      if (ftell(unit) /= 4002) error stop 12
      read (unit, *) rest
      if (len_trim(rest) /= length - 4002) error stop 13
      rewind (unit)
      read (unit, '(a)', advance='no') field
      read (unit, '(i2)', iostat=status) count
      read (unit, '(a)') field
      if (status <= 0 .or. field /= 'ne') error stop 14
      rewind (unit)
      read (unit, '(a)', advance='no') field
      backspace (unit)
      read (unit, '(a)', advance='no') field
      endfile (unit)
      inquire (unit, size=count)
      if (count /= length + 2) error stop 15
      close (unit)
    end do
  end subroutine

  ! The standard forbids it, but programs do it.
  subroutine into_its_own_file
    character(20) :: line
    integer :: n
    line = 'word 12'
    read (line, *) line, n
    if (line /= 'word' .or. n /= 12) error stop 9
  end subroutine
end program
