program hello
  use, intrinsic :: iso_fortran_env, only: compiler_version
  implicit none
  print '(2a)', 'Hello from ', compiler_version()
end program
