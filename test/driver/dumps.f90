! RUN: %rflang_fc1 -fdebug-dump-pft %s | FileCheck %s --check-prefix=PFT
! RUN: %rflang_fc1 -fdebug-pre-fir-tree %s | FileCheck %s --check-prefix=PFT
! PFT: Subroutine count_down
! PFT: <<DoConstruct>>
! PFT: PrintStmt
! PFT: <<End DoConstruct>>
! PFT: End Subroutine count_down

! RUN: %rflang_fc1 -fdebug-dump-parse-tree %s | FileCheck %s --check-prefix=TREE
! RUN: %rflang_fc1 -fdebug-dump-symbols %s | FileCheck %s --check-prefix=SYMBOLS
! RUN: %rflang_fc1 -fdebug-dump-all %s | FileCheck %s --check-prefixes=TREE,SYMBOLS
! TREE: SubroutineStmt
! TREE: DoConstruct
! SYMBOLS-DAG: step{{.*}}INTEGER(4)
! SYMBOLS-DAG: IntrinsicModules

! RUN: %rflang_fc1 -fdebug-unparse %s -o again.f90 && %rflang_fc1 -fdebug-unparse again.f90 | diff - again.f90
! RUN: %rflang_fc1 -fdebug-unparse-with-symbols %s | FileCheck %s --check-prefix=REFERENCES
! REFERENCES: !DEF: /count_down/step
! REFERENCES: !REF: /count_down/step

! RUN: printf 'module dial\ninteger :: setting\nend module\n' | %rflang_fc1 -
! RUN: printf 'use dial\nend\n' | %rflang_fc1 -fdebug-unparse-with-modules - \
! RUN:   | FileCheck %s --check-prefix=MODULES --ignore-case
! MODULES: module dial
! MODULES: setting
! MODULES: use {{.*}}dial

! RUN: not %rflang_fc1 -fdebug-dump-parse-tree %S/Inputs/undeclared.f90
! RUN: %rflang_fc1 -fdebug-dump-parse-tree-no-sema %S/Inputs/undeclared.f90 | grep missing
! RUN: %rflang_fc1 -fdebug-unparse-no-sema %S/Inputs/undeclared.f90 | grep -i 'missing *= *1'

! RUN: %rflang_fc1 -fdebug-dump-provenance %s | grep dumps.f90
! RUN: %rflang_fc1 -fdebug-dump-parsing-log %s | grep PrintStmt
! RUN: %rflang_fc1 -fdebug-measure-parse-tree %s | grep 'comprises [1-9][0-9]* objects'

subroutine count_down(n)
  use, intrinsic :: iso_fortran_env, only: int32
  integer(int32) :: n, step
  do step = n, 1, -1
    print *, step
  end do
end subroutine
