! RUN: %run_program
program intrinsic_modules
  use, intrinsic :: iso_c_binding, pointer_type => c_ptr
  use, intrinsic :: iso_fortran_env
  use, intrinsic :: ieee_arithmetic, only: ieee_class, ieee_negative_zero, ieee_all, ieee_usual, operator(==)
  use, intrinsic :: ieee_features, only: ieee_nan
  implicit none
  type(pointer_type) :: address = c_null_ptr
  integer(c_int16_t) :: short
  real(real64) :: zero = 0
  character(2) :: line = ''
  integer :: status

  if (c_associated(address) .or. c_sizeof(short) /= 2 .or. iachar(c_new_line) /= 10) error stop 1
  if (.not. any(real_kinds == kind(zero)) .or. numeric_storage_size /= storage_size(0)) error stop 2
  if (.not. ieee_class(-zero) == ieee_negative_zero .or. size(ieee_all) /= size(ieee_usual) + 2) error stop 3
  read (line, *, iostat=status) short
  if (status /= iostat_end) error stop 4
end program
