! REQUIRES: ld.lld
! RUN: split-file %s parts && cd parts
! RUN: %rflang -O2 -flto -c main.f90 square.f90
! RUN: %rflang -O2 -flto -fuse-ld=lld main.o square.o -o full
! RUN: ./full | FileCheck %s
! RUN: llvm-nm full | not grep square_
! RUN: %rflang -O2 -flto=thin -g -c main.f90 square.f90
! RUN: llvm-bcanalyzer --dump square.o | grep GLOBALVAL_SUMMARY_BLOCK
! RUN: %rflang -O2 -flto=thin -fuse-ld=lld main.o square.o -o thin
! RUN: ./thin | FileCheck %s
! CHECK: 49

!--- main.f90
integer :: square
print *, square(7)
end
!--- square.f90
integer function square(n)
  square = n * n
end function
