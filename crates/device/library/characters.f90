! The intrinsic functions on strings of any kind. `abi` describes the entry points.
module device_characters
  implicit none
  integer, parameter :: blank = 32
contains
  ! The code of a character, or a blank outside the string.
  integer(8) function code(string, length, position, kind)
    integer(1), intent(in) :: string(*)
    integer(8), value :: length, position
    integer, value :: kind
    integer :: byte
    code = blank
    if (position < 1 .or. position > length) return
    code = 0
    do byte = 0, kind - 1
      code = 256 * code + iand(int(string(position * kind - byte)), 255)
    end do
  end function

  integer function compare(a, a_length, b, b_length, kind) bind(c, name='rflang2_compare_character')
    integer(1), intent(in) :: a(*), b(*)
    integer(8), value :: a_length, b_length
    integer, value :: kind
    integer(8) :: i, difference
    difference = 0
    do i = 1, max(a_length, b_length)
      difference = code(a, a_length, i, kind) - code(b, b_length, i, kind)
      if (difference /= 0) exit
    end do
    compare = int(max(-1_8, min(1_8, difference)))
  end function

  integer(8) function trimmed_length(string, length, kind) result(last) bind(c, name='rflang2_len_trim')
    integer(1), intent(in) :: string(*)
    integer(8), value :: length
    integer, value :: kind
    do last = length, 1, -1
      if (code(string, length, last, kind) /= blank) return
    end do
  end function

  integer(8) function find(string, length, part, part_length, back, kind) result(start) bind(c, name='rflang2_index')
    integer(1), intent(in) :: string(*), part(*)
    integer(8), value :: length, part_length
    integer, value :: back, kind
    integer(8) :: tries, i
    tries = length - part_length + 1
    do i = 1, tries
      start = merge(tries + 1 - i, i, back /= 0)
      if (compare(string((start - 1) * kind + 1), part_length, part, part_length, kind) == 0) return
    end do
    start = 0
  end function

  integer(8) function search(string, length, set, set_length, back, kind, is_member) result(position)
    integer(1), intent(in) :: string(*), set(*)
    integer(8), value :: length, set_length
    integer, value :: back, kind
    logical, value :: is_member
    integer(8) :: i
    do i = 1, length
      position = merge(length + 1 - i, i, back /= 0)
      if (is_member .eqv. find(set, set_length, string((position - 1) * kind + 1), 1_8, 0, kind) > 0) return
    end do
    position = 0
  end function

  integer(8) function find_member(string, length, set, set_length, back, kind) bind(c, name='rflang2_scan')
    integer(1), intent(in) :: string(*), set(*)
    integer(8), value :: length, set_length
    integer, value :: back, kind
    find_member = search(string, length, set, set_length, back, kind, is_member=.true.)
  end function

  integer(8) function find_other(string, length, set, set_length, back, kind) bind(c, name='rflang2_verify')
    integer(1), intent(in) :: string(*), set(*)
    integer(8), value :: length, set_length
    integer, value :: back, kind
    find_other = search(string, length, set, set_length, back, kind, is_member=.false.)
  end function

  subroutine shift(result, string, length, distance, kind)
    integer(1), intent(out) :: result(*)
    integer(1), intent(in) :: string(*)
    integer(8), value :: length, distance
    integer, value :: kind
    integer(8) :: i
    integer :: byte
    do i = 1, length
      do byte = 1, kind
        result((i - 1) * kind + byte) = int(shiftr(code(string, length, i + distance, kind), 8 * (byte - 1)), 1)
      end do
    end do
  end subroutine

  subroutine adjust_left(result, string, length, kind) bind(c, name='rflang2_adjustl')
    integer(1), intent(out) :: result(*)
    integer(1), intent(in) :: string(*)
    integer(8), value :: length
    integer, value :: kind
    integer(8) :: first
    do first = 1, length
      if (code(string, length, first, kind) /= blank) exit
    end do
    call shift(result, string, length, first - 1, kind)
  end subroutine

  subroutine adjust_right(result, string, length, kind) bind(c, name='rflang2_adjustr')
    integer(1), intent(out) :: result(*)
    integer(1), intent(in) :: string(*)
    integer(8), value :: length
    integer, value :: kind
    call shift(result, string, length, trimmed_length(string, length, kind) - length, kind)
  end subroutine
end module
