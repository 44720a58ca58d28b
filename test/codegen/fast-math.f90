! RUN: %rflang -S -emit-llvm %s -o - | FileCheck %s '-DFLAGS=contract '
! RUN: %rflang -ffp-contract=off -S -emit-llvm %s -o - | FileCheck %s -DFLAGS=
! RUN: %rflang -fno-honor-nans -freciprocal-math -S -emit-llvm %s -o - | FileCheck %s '-DFLAGS=nnan arcp contract '
! RUN: %rflang -ffast-math -S -emit-llvm %s -o - | FileCheck %s '-DFLAGS=fast '
! RUN: %rflang_fc1 -menable-no-infs -emit-mlir %s -o - | FileCheck %s --check-prefix=MLIR
! MLIR: llvm.fmul {{.*}}fastmath<ninf, contract>
subroutine every_kind(x, y, z, above)
  complex :: z
  logical :: above
  ! CHECK: fmul [[FLAGS]]float
  ! CHECK: fneg [[FLAGS]]float
  x = -(x * y)
  ! CHECK: call [[FLAGS]]float @llvm.sin.f32
  ! CHECK: fcmp [[FLAGS]]ogt float
  above = sin(x) > y
  ! CHECK: fsub [[FLAGS]]float
  z = z * z
end subroutine

! RUN: %rflang -O2 -ffast-math -S -emit-llvm %s -o - | FileCheck %s --check-prefix=PARENTHESES
! PARENTHESES-LABEL: @rounding_error_
! PARENTHESES: fadd
! PARENTHESES: fsub
real function rounding_error(x, y)
  rounding_error = (x + y) - x
end function
