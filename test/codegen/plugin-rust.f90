! A plugin in another language finds LLVM's C interface in the compiler.
! REQUIRES: plugins, rustc
! RUN: rustc --edition 2024 --crate-type cdylib %root/examples/plugin/count_divisions.rs -o count.so
! RUN: %rflang -fpass-plugin=./count.so -c %s 2>&1 | FileCheck %s --check-prefix=EXACT
! RUN: llvm-nm plugin-rust.o | grep 'T scale_'
! RUN: %rflang -O2 -fpass-plugin=./count.so -c %s 2>&1 | FileCheck %s --check-prefix=FOLDED
! RUN: llvm-nm -D %rflang | grep -c -w -e LLVMIsAStoreInst -e LLVMInt32Type -e LLVMRunPasses | grep -x 3

! EXACT: scale_: 2 divisions
! FOLDED: scale_: 1 divisions
subroutine scale(x, y, by)
  x = x / by
  y = y / 4
end subroutine
