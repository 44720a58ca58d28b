! A program that is linked with this runs the versions of its procedures for processors without AVX2.
!
! The choice is made from `__cpu_model`. This definition has no features, and keeps the linker from taking the one in
! libgcc or compiler-rt, along with the constructor that fills it in.
module older_processor
  use, intrinsic :: iso_c_binding, only: c_int
  implicit none
  integer(c_int), bind(c, name='__cpu_model') :: model(4) = 0
end module
