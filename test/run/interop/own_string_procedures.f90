! A program from before Fortran 2023 may define these names beside a USE of all of ISO_C_BINDING.
! RUN: %run_program
module beside_use
  use iso_c_binding
contains
  function f_c_string(text)
    character(*) :: text
    character(len(text) + 1) :: f_c_string
    f_c_string = text // '$'
  end function
end module

module apart
contains
  subroutine c_f_strpointer(count)
    integer :: count
    count = 3
  end subroutine
end module

program own_string_procedures
  use iso_c_binding
  use beside_use
  use apart
  if (f_c_string('ab') /= 'ab$') error stop 1
  call c_f_strpointer(n)
  if (n /= 3) error stop 2
end program
