! RUN: %rflang -g -I %S/Inputs -c %s
! RUN: llvm-dwarfdump --verify line-table.o
! RUN: llvm-dwarfdump --debug-info --debug-line line-table.o | FileCheck %s
! RUN: %rflang -O2 -gline-tables-only -gdwarf-5 -I %S/Inputs -c %s
! RUN: llvm-dwarfdump --verify line-table.o
! RUN: llvm-dwarfdump --debug-line line-table.o | FileCheck %s --check-prefix=NEWER
! RUN: %rflang -I %S/Inputs -c %s
! RUN: llvm-readelf --sections line-table.o | not grep debug_

! CHECK: version = 0x0004
! CHECK: DW_AT_language (DW_LANG_Fortran95)
! CHECK: DW_AT_name ("step")
! CHECK: DW_AT_decl_line ([[@LINE+3]])
! CHECK: name: "{{.*}}observe.inc"
! NEWER: version: 5
subroutine step(n)
  ! CHECK: {{^0x[0-9a-f]+ +}}[[@LINE+1]] 3 {{[0-9]}}
  n = n + 1
  ! CHECK: {{^0x[0-9a-f]+ +}}1 1 2
  include 'observe.inc'
end subroutine
