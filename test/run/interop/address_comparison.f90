! RUN: %run_program
program address_comparison
  use iso_c_binding
  integer, target :: a(2)
  type(c_ptr) :: p = c_null_ptr
  type(c_funptr) :: f = c_null_funptr
  if (p /= c_null_ptr .or. f /= c_null_funptr) error stop 1
  p = c_loc(a)
  if (p == c_null_ptr .or. p == c_loc(a(2)) .or. p /= c_loc(a(1))) error stop 2
end program
