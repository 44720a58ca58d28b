! RUN: %run_program
program string_pointer
  use iso_c_binding
  implicit none
  character(kind=c_char), target :: text(6) = ['a', 'b', 'c', c_null_char, 'd', 'e']
  character(:, c_char), pointer :: string
  call c_f_strpointer(text, string)
  if (len(string) /= 3 .or. string /= 'abc') error stop 1
  string(2:2) = 'x'
  if (text(2) /= 'x') error stop 2
  call c_f_strpointer(text(5:), string)
  if (len(string) /= 2 .or. string /= 'de') error stop 3
  call c_f_strpointer(c_loc(text), string, 2_c_size_t)
  if (len(string) /= 2 .or. string /= 'ax') error stop 4
  call c_f_strpointer(cstrptr=c_loc(text(4)), fstrptr=string, nchars=3)
  if (len(string) /= 0 .or. .not. associated(string)) error stop 5
  call assumed_size(text)
  if (f_c_string('ab ') /= 'ab' // c_null_char .or. len(f_c_string('ab ', .true.)) /= 4) error stop 7
contains
  subroutine assumed_size(characters)
    character(kind=c_char), target :: characters(*)
    call c_f_strpointer(characters, string, 6)
    if (len(string) /= 3) error stop 6
  end subroutine
end program
