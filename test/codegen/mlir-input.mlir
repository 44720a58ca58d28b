// REQUIRES: mlir-input
// RUN: split-file %s parts && cd parts
// RUN: %rflang_fc1 -mrelocation-model pic -pic-level 2 -emit-obj dialects.mlir
// RUN: %rflang main.f90 dialects.o -o program
// RUN: ./program | FileCheck %s --check-prefix=SUM
// SUM: 3.78

// RUN: %rflang_fc1 -emit-llvm parallel.mlir -o - | FileCheck %s --check-prefix=OMP
// OMP: call {{.*}}@__kmpc_fork_call

// What is written can be read back.
// RUN: %rflang_fc1 -emit-mlir main.f90
// RUN: %rflang_fc1 -O2 -mrelocation-model pic -pic-level 2 -emit-obj main.mlir 2>&1 | count 0
// RUN: %rflang main.o dialects.o -o again
// RUN: ./again | FileCheck %s --check-prefix=SUM

// RUN: not %rflang_fc1 -emit-obj invalid.mlir 2>&1 | FileCheck %s --check-prefix=INVALID
// INVALID: invalid.mlir:2:3: error: 'func.return' op has 0 operands
// RUN: not %rflang_fc1 -emit-obj tensor.mlir 2>&1 | FileCheck %s --check-prefix=TENSOR
// TENSOR: tensor.mlir:1:1: error:
// RUN: not ls invalid.o tensor.o

//--- dialects.mlir
// A comment may say fir.load, and it is still no FIR.
func.func @series(%n: i32) -> f64 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %start = arith.constant 0.0 : f64
  %count = arith.ceildivsi %n, %one : i32
  %total = scf.for %i = %zero to %count step %one iter_args(%sum = %start) -> (f64) : i32 {
    %x = arith.sitofp %i : i32 to f64
    %root = math.sqrt %x : f64
    %term = math.erf %root : f64
    %next = arith.addf %sum, %term : f64
    scf.yield %next : f64
  }
  cf.br ^done(%total : f64)
^done(%result: f64):
  return %result : f64
}
//--- main.f90
interface
  real(8) function series(n) bind(c)
    integer, value :: n
  end function
end interface
print '(f4.2)', series(5)
end
//--- parallel.mlir
func.func private @work()
func.func @team() {
  omp.parallel {
    func.call @work() : () -> ()
    omp.terminator
  }
  return
}
//--- invalid.mlir
func.func @f() -> i32 {
  return
}
//--- tensor.mlir
func.func @f(%t: tensor<4xf32>) {
  return
}
