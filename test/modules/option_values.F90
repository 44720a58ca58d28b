! Character constants keep the values that the options of their own compilation gave them.
! RUN: %rflang -c -fbackslash -DMODULE %s -o module.o
! RUN: %rflang %s module.o && ./a.out
#ifdef MODULE
module build_facts
  use iso_fortran_env, only: flags_now => compiler_options
  character(*), parameter :: flags = '[' // flags_now() // ']', escapes = 'a\nb\r\0\\'
end module
#else
program user
  use build_facts
  if (index(flags, 'backslash') == 0) error stop 1
  if (escapes /= 'a' // achar(10) // 'b' // achar(13) // achar(0) // achar(92)) error stop 2
end program
#endif
