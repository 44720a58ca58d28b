! RUN: %check_diagnostics %s
subroutine string_pointer(open_ended, plain)
  use iso_c_binding
  character(kind=c_char), target :: open_ended(*)
  character(kind=c_char) :: plain(4)
  !NOTE: 'text' is declared here
  character(kind=c_char), target :: text(4)
  character(:, c_char), pointer :: string
  character(4, c_char), pointer :: fixed
  call c_f_strpointer(open_ended, string, 4)
  !ERROR: argument 'nchars' of C_F_STRPOINTER is needed for an assumed-size array
  call c_f_strpointer(open_ended, string)
  !ERROR: argument 'cstrarray' of C_F_STRPOINTER must be a pointer or a target
  call c_f_strpointer(plain, string)
  !ERROR: argument 'fstrptr' of C_F_STRPOINTER must have a deferred length
  call c_f_strpointer(text, fixed)
  !ERROR: 'text' is not simply contiguous
  call c_f_strpointer(text(::2), string)
end subroutine
