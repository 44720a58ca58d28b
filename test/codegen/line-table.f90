! RUN: %rflang -g -I %S/Inputs -c %s
! RUN: llvm-dwarfdump --verify line-table.o
! RUN: llvm-dwarfdump --debug-info --debug-line line-table.o | FileCheck %s
! RUN: %rflang -O2 -gline-tables-only -gdwarf-4 -I %S/Inputs -c %s
! RUN: llvm-dwarfdump --verify line-table.o
! RUN: llvm-dwarfdump --debug-line line-table.o | FileCheck %s --check-prefix=OLDER
! RUN: %rflang -I %S/Inputs -c %s
! RUN: llvm-readelf --sections line-table.o | not grep debug_

! CHECK: version = 0x0005
! CHECK: DW_AT_language (DW_LANG_Fortran95)
! CHECK: DW_AT_name ("step")
! CHECK: DW_AT_decl_line ([[@LINE+3]])
! CHECK: name: "{{.*}}observe.inc"
! OLDER: version: 4
subroutine step(n)
  ! CHECK: {{^0x[0-9a-f]+ +}}[[@LINE+1]] 3 0
  n = n + 1
  ! CHECK: {{^0x[0-9a-f]+ +}}1 1 1
  include 'observe.inc'
end subroutine
