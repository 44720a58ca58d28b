! RUN: %run_program
! Seeded random statements on records of every size, some larger than the buffer, against a model of the file.
program random_positioning
  implicit none
#include "Inputs/line_end.h"
  integer, parameter :: longest = 200000, steps = 4000
  integer(8) :: seed = 99
  character(longest + 90) :: pattern
  character(longest) :: back
  integer :: unit, status, i
  do i = 1, len(pattern)
    pattern(i:i) = achar(33 + mod(i + i / 91, 90))
  end do
  call walk_records('formatted')
  call walk_records('unformatted')
  call walk_stream
contains
  subroutine walk_records(form)
    character(*), intent(in) :: form
    ! Record k is pattern(first(k):last(k)), and `passed` records lie before the position.
    integer :: first(steps), last(steps), records, passed, step, bytes, length
    logical :: is_after_end
    open(newunit=unit, file='records', status='replace', form=form)
    records = 0
    passed = 0
    is_after_end = .false.
    do step = 1, steps
      select case (below(100))
      case (:24)
        if (is_after_end) cycle
        if (passed < records) then
          if (below(10) /= 0) cycle
        end if
        passed = passed + 1
        records = passed
        first(passed) = below(90) + 1
        last(passed) = first(passed) + some_length() - 1
        call put(form, pattern(first(passed):last(passed)))
      case (25:69)
        if (is_after_end) cycle
        is_after_end = passed == records
        if (is_after_end) then
          call get(form, back(:0))
          if (.not. is_iostat_end(status)) error stop 1
          cycle
        end if
        passed = passed + 1
        length = (last(passed) - first(passed) + 1) / (below(2) + 1)
        call get(form, back(:length))
        if (status /= 0 .or. back(:length) /= pattern(first(passed):first(passed) + length - 1)) error stop 2
      case (70:95)
        backspace unit
        if (.not. is_after_end) passed = max(passed - 1, 0)
        is_after_end = .false.
      case (96)
        rewind unit
        passed = 0
        is_after_end = .false.
      case (97)
        inquire(unit, size=bytes)
        if (bytes /= sum(last(:records) - first(:records) + 1 + merge(len(line_end), 8, form == 'formatted'))) error stop 3
      case (98)
        close(unit)
        open(newunit=unit, file='records', form=form, position='append')
        passed = records
        is_after_end = .false.
      case (99)
        if (is_after_end) cycle
        endfile unit
        records = passed
        is_after_end = .true.
      end select
    end do
    close(unit, status='delete')
  end subroutine

  subroutine put(form, text)
    character(*), intent(in) :: form, text
    if (form == 'formatted') then
      write(unit, '(a)', advance='no') text(:len(text) / 2)
      write(unit, '(a)') text(len(text) / 2 + 1:)
    else
      write(unit) text(:len(text) / 2), text(len(text) / 2 + 1:)
    end if
  end subroutine

  subroutine get(form, text)
    character(*), intent(in) :: form
    character(*), intent(out) :: text
    if (form == 'formatted') then
      read(unit, '(a)', iostat=status) text
    else
      read(unit, iostat=status) text
    end if
  end subroutine

  subroutine walk_stream
    character(3 * longest), save :: model
    integer :: bytes, step, at, length
    open(newunit=unit, status='scratch', access='stream')
    bytes = 0
    do step = 1, steps
      length = some_length() + 1
      inquire(unit, pos=at)
      if (below(2) == 0 .or. at > 2 * longest) at = below(min(bytes + 1, 2 * longest)) + 1
      if (below(2) == 0) then
        model(at:at + length - 1) = pattern(below(90) + 1:)
        write(unit, pos=at) model(at:at + length - 1)
        bytes = max(bytes, at + length - 1)
      else
        read(unit, pos=at, iostat=status) back(:length)
        if (is_iostat_end(status) .neqv. at + length - 1 > bytes) error stop 4
        if (status == 0 .and. back(:length) /= model(at:at + length - 1)) error stop 5
      end if
    end do
    close(unit)
  end subroutine

  integer function some_length()
    integer :: choice
    choice = below(40)
    some_length = below(merge(longest, merge(9000, 60, choice < 5), choice == 0))
  end function

  integer function below(limit)
    integer, intent(in) :: limit
    seed = mod(seed * 48271, 2147483647_8)
    below = int(mod(seed / 7, int(limit, 8)))
  end function
end program
