! A product in a subscript does not overflow, but one that an intrinsic function reduces to a subscript may.
! RUN: %rflang -S -emit-llvm %s -o - | FileCheck %s

! CHECK-LABEL: @strided_(
! CHECK: mul nsw i32 {{.*}}, 1664525
integer function strided(table, key)
  integer :: table(*), key
  strided = table(1 + key*1664525)
end function

! CHECK-LABEL: @hashed_(
! CHECK: mul i32 {{.*}}, 1664525
integer function hashed(table, key)
  integer :: table(*), key
  hashed = table(1 + modulo(key*1664525, 77))
end function
