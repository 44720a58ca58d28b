! A narrow unsigned value is zero-extended, which C that clang compiled relies on.
! RUN: %rflang -funsigned --target=x86_64-linux-gnu -S -emit-llvm %s -o - | FileCheck %s
! CHECK: define {{.*}}zeroext i16 @widen(i8 {{.*}}zeroext {{.*}}, i8 {{.*}}signext
! CHECK: call void @implicit_(i8 zeroext
! RUN: %rflang -fc1 -funsigned -fdebug-dump-ir %s | grep -F '(unsigned i8, i8) -> unsigned i16'
unsigned(2) function widen(u, i) bind(c)
  unsigned(1), value :: u
  integer(1), value :: i
  call implicit(%val(u))
  widen = uint(int2(u) + int8(u) + real(dcmplx(u)) + i, 2)
end function
