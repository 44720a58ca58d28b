! RUN: %rflang -mmlir -fdynamic-heap-array -mmlir --allow-assumed-rank -c %s 2>&1 | count 0
! RUN: %rflang -mllvm -print-after-all -c %s 2>&1 | FileCheck %s --check-prefix=LLVM
! RUN: %rflang -mmlir -print-after-all -c %s 2>&1 | FileCheck %s --check-prefix=LLVM
! LLVM: IR Dump After
! LLVM: define {{.*}}@clear_
! RUN: %rflang -mmlir --mlir-print-ir-after-all -c %s 2>&1 | FileCheck %s --check-prefix=MLIR
! MLIR: // -----// IR Dump After
! MLIR: llvm.func @clear_
! RUN: %rflang_fc1 -mmlir --mlir-print-op-generic -mmlir --mlir-print-debuginfo -emit-mlir %s -o - \
! RUN:   | FileCheck %s --check-prefix=PRINTER
! PRINTER: "llvm.store"
! PRINTER: forwarded-options.f90":[[@LINE+20]]:3

! RUN: not %rflang -mllvm --mlir-print-op-generic -c %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN
! UNKNOWN: Unknown command line argument '--mlir-print-op-generic'
! RUN: %rflang_fc1 -mllvm --help | FileCheck %s --check-prefix=HELP --implicit-check-not=--mlir-
! HELP: USAGE: {{.*}} (LLVM option parsing)
! RUN: %rflang_fc1 -mmlir --help | FileCheck %s --check-prefix=MLIR-HELP
! MLIR-HELP: USAGE: {{.*}} (MLIR option parsing)
! MLIR-HELP: --mlir-print-ir-after-all

! RUN: %rflang_fc1 -fdebug-pass-manager -emit-llvm %s -o out.ll 2>&1 \
! RUN:   | FileCheck %s --check-prefix=O0 --implicit-check-not=InstCombinePass
! O0: Running pass: AlwaysInlinerPass
! RUN: %rflang_fc1 -O2 -fdebug-pass-manager -emit-llvm %s -o out.ll 2>&1 | FileCheck %s --check-prefix=O2
! O2: Running pass: InstCombinePass on clear_
! O2: Running pass: LoopVectorizePass on clear_
! RUN: %rflang -Oz -S -emit-llvm %s -o - | FileCheck %s --check-prefix=SIZE
! SIZE: attributes #0 = { minsize {{.*}}optsize

subroutine clear(n)
  n = 0
end subroutine
