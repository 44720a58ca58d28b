; REQUIRES: ir-input
; RUN: split-file %s parts && cd parts
; RUN: %rflang -O1 -S -emit-llvm good.ll -o - 2>&1 | FileCheck %s --check-prefix=GOOD
; RUN: llvm-as good.ll
; RUN: %rflang_fc1 -O1 -emit-llvm good.bc -o - 2>&1 | FileCheck %s --check-prefix=GOOD
; GOOD: warning: overriding the module target triple with
; GOOD-NOT: sparc
; GOOD: ret i32 42

; RUN: not %rflang -c syntax.ll 2>&1 | FileCheck %s --check-prefix=SYNTAX
; SYNTAX: syntax.ll:2:11: error: use of undefined value '%nowhere'
; SYNTAX: error: Could not parse IR
; RUN: not %rflang -c invalid.ll 2>&1 | FileCheck %s --check-prefix=INVALID
; INVALID: Only PHI nodes may reference their own value
; INVALID: error: Could not parse IR
; RUN: %python -c "open('cut.bc', 'wb').write(open('good.bc', 'rb').read()[:100])"
; RUN: not %rflang -c cut.bc 2>&1 | FileCheck %s --check-prefix=CUT
; CUT: error: cut.bc:
; CUT: error: Could not parse IR
; RUN: not %rflang -c assembly.ll 2>&1 | FileCheck %s --check-prefix=ASSEMBLY
; ASSEMBLY: error: {{.*}}mnemonic
; RUN: not %rflang_fc1 -emit-mlir good.ll 2>&1 | FileCheck %s --check-prefix=MLIR
; MLIR: error: cannot produce MLIR from the LLVM IR in good.ll
; RUN: ls | not grep '\.o$'

;--- good.ll
target triple = "sparc-unknown-linux"
define i32 @answer() {
  %cell = alloca i32
  store i32 42, ptr %cell
  %value = load i32, ptr %cell
  ret i32 %value
}
;--- syntax.ll
define i32 @f() {
  ret i32 %nowhere
}
;--- invalid.ll
define i32 @f() {
  %self = add i32 %self, 1
  ret i32 %self
}
;--- assembly.ll
module asm "no_such_instruction"
