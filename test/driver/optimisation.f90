! DEFINE: %{ir} = -S -emit-llvm %s -o - | FileCheck %s --check-prefix
! RUN: %rflang %{ir}=LOOP
! RUN: %rflang -O2 -O0 %{ir}=LOOP
! RUN: %rflang -O %{ir}=FOLDED
! RUN: %rflang -Og %{ir}=FOLDED
! RUN: %rflang -O0 -O3 %{ir}=FOLDED
! RUN: %rflang -Os %{ir}=FOLDED
! RUN: %rflang -Oz %{ir}=FOLDED
! RUN: %rflang -O4 -S %s 2>&1 | grep 'warning: -O4 is equivalent to -O3'
! LOOP-NOT: 1275
! LOOP: define {{.*}}@triangle_(
! LOOP-NOT: 1275
! FOLDED: ret i32 1275

! RUN: %rflang_fc1 -O2 -fdebug-pass-manager -S %s -o out.s 2>&1 | grep 'Running pass: GVNPass'
! RUN: %rflang_fc1 -O2 -fdebug-pass-manager -fno-debug-pass-manager -S %s -o out.s 2>&1 | count 0

! RUN: %rflang -O1 -c %s && llvm-nm --undefined-only optimisation.o | not grep "U rflang"

! RUN: %rflang -mllvm=-print-after-all -c %s 2>&1 | grep 'IR Dump After'
! RUN: %rflang -mllvm --help -c %s -o unmade.o | grep 'USAGE: rflang (LLVM option parsing)' && not test -e unmade.o

! RUN: not %rflang -fpass-plugin=./absent.so -fsyntax-only %s 2>&1 | grep "error: unable to load plugin './absent.so': '"

integer function triangle()
  triangle = 0
  do i = 1, 50
    triangle = triangle + i
  end do
end function

subroutine add_transposed(a, b)
  real :: a(:, :), b(:, :)
  a = a + transpose(b)
end subroutine
