! STOP and the errors at run time, which all end the program. `abi` describes the entry points.
module device_ending
  use device_primitives
  implicit none
  integer, parameter :: error_status = 2, room = 400
  type message
    integer :: length = 0
    character :: text(room + 1)
  end type
contains
  subroutine add(line, text, length)
    type(message), intent(inout) :: line
    character, intent(in) :: text(*)
    integer(8), value :: length
    integer(8) :: i
    do i = 1, length
      if (line%length == room .or. text(i) == c_null_char) return
      line%length = line%length + 1
      line%text(line%length) = text(i)
    end do
  end subroutine

  subroutine add_string(line, text)
    type(message), intent(inout) :: line
    character, intent(in) :: text(*)
    call add(line, text, huge(0_8))
  end subroutine

  subroutine add_number(line, number)
    type(message), intent(inout) :: line
    integer(8), value :: number
    integer(8) :: power
    if (number < 0) call add(line, '-', 1_8)
    power = 1
    do while (abs(number / 10) >= power)
      power = 10 * power
    end do
    do while (power > 0)
      call add(line, achar(iachar('0') + abs(mod(number / power, 10_8))), 1_8)
      power = power / 10
    end do
  end subroutine

  subroutine show(line, status)
    type(message), intent(inout) :: line
    integer, value :: status
    line%text(line%length + 1) = c_null_char
    call device_abort(line%text, status)
  end subroutine

  ! The copying of a structure has a branch for components on another image.
  subroutine get(image, address, buffer, bytes, place) bind(c, name='rflang2_prif_get')
    integer(8), value :: image, bytes
    type(c_ptr), value :: address, buffer, place
    call translate_addendum(image, address)
  end subroutine

  subroutine translate_addendum(image, descriptor) bind(c, name='rflang2_prif_translate_addendum')
    integer(8), value :: image
    type(c_ptr), value :: descriptor
    call device_abort('runtime error: a device cannot reach another image' // c_null_char, error_status)
  end subroutine

  subroutine check_failed(place, text, first, second, third) bind(c, name='rflang2_check_failed')
    character, intent(in) :: place(*), text(*)
    integer(8), value :: first, second, third
    type(message) :: line
    integer :: i
    call add_string(line, place)
    call add_string(line, ': runtime error on the device: ' // c_null_char)
    i = 1
    do while (text(i) /= c_null_char)
      if (text(i) == '{' .and. text(i + 1) == '}') then
        call add_number(line, first)
        first = second
        second = third
        i = i + 2
      else
        call add(line, text(i), 1_8)
        i = i + 1
      end if
    end do
    call show(line, error_status)
  end subroutine

  subroutine fail(place, text) bind(c, name='rflang2_fail')
    character, intent(in) :: place(*), text(*)
    call check_failed(place, text, 0_8, 0_8, 0_8)
  end subroutine

  subroutine begin_stop(line, is_error, place)
    type(message), intent(inout) :: line
    integer, value :: is_error
    character, intent(in), optional :: place(*)
    if (present(place)) then
      call add_string(line, place)
      call add(line, ': ', 2_8)
    end if
    call add_string(line, 'on the device: ' // c_null_char)
    if (is_error /= 0) call add(line, 'ERROR ', 6_8)
    call add(line, 'STOP ', 5_8)
  end subroutine

  subroutine stop_code(is_error, has_code, code, quiet, place) bind(c, name='rflang2_stop')
    integer, value :: is_error, has_code, code, quiet
    character, intent(in), optional :: place(*)
    type(message) :: line
    call begin_stop(line, is_error, place)
    if (has_code /= 0) call add_number(line, int(code, 8))
    call show(line, merge(code, min(is_error, 1), has_code /= 0))
  end subroutine

  subroutine stop_text(is_error, text, length, quiet, place) bind(c, name='rflang2_stop_text')
    integer, value :: is_error, quiet
    character, intent(in) :: text(*)
    character, intent(in), optional :: place(*)
    integer(8), value :: length
    type(message) :: line
    call begin_stop(line, is_error, place)
    call add(line, text, length)
    call show(line, min(is_error, 1))
  end subroutine
end module
