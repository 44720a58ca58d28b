! Constants keep the values that the options of their own compilation gave them.
! RUN: %rflang -c -fbackslash -fdefault-integer-8 -fdefault-real-8 -DMODULE %s -o module.o
! RUN: %rflang %s module.o && ./a.out
#ifdef MODULE
module build_facts
  use iso_fortran_env, only: flags_now => compiler_options, numeric_storage_size, output_unit
  use iso_c_binding
  character(*), parameter :: flags = '[' // flags_now() // ']', escapes = 'a\nb\r\0\\'
  integer, parameter :: unit_size = numeric_storage_size
  integer(kind(output_unit)) :: units(2) = [5, 6]
  type(c_ptr) :: address = c_null_ptr
  type :: record
    character(len(flags_now())) :: text = flags_now()
    integer :: after = 7
  end type
  type(record) :: made
contains
  function wide()
    use iso_fortran_env, only: error_unit
    integer(kind(error_unit)) :: wide
    wide = 2**40
  end function
end module
#else
program user
  use build_facts
  use iso_fortran_env
  use iso_c_binding
  type(record) :: here
  if (index(flags, 'backslash') == 0) error stop 1
  if (escapes /= 'a' // achar(10) // 'b' // achar(13) // achar(0) // achar(92)) error stop 2
  if (made%after /= 7 .or. here%text /= made%text .or. index(compiler_options(), 'backslash') /= 0) error stop 3
  if (unit_size /= 64 .or. any(units /= [5, 6]) .or. wide() /= 2_8**40) error stop 4
  if (output_unit /= 6 .or. c_int /= 4 .or. c_associated(address)) error stop 5
end program
#endif
