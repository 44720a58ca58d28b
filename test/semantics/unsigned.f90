! RUN: %check_diagnostics %s -funsigned
! RUN: not %rflang -fsyntax-only %s 2>&1 | FileCheck %s
! CHECK: error: UNSIGNED is not a type here
! CHECK: help: compile with -funsigned
unsigned :: u, list(2)
!ERROR: cannot convert INTEGER(4) to UNSIGNED(4)
unsigned, parameter :: one = 1
!ERROR: cannot convert REAL(4) to UNSIGNED(4)
data list/1u, 2.0/
!ERROR: cannot convert UNSIGNED(4) to INTEGER(4)
i = u
!ERROR: '+' is not defined for UNSIGNED(4) and INTEGER(4)
u = u + 1
!ERROR: unsigned literal is too large for UNSIGNED(1)
u = 256u_1
!ERROR: argument 'a' of ABS must be integer, real or complex, not UNSIGNED(4)
u = abs(u)
!ERROR: argument 'a2' of MAX must be UNSIGNED(4), not INTEGER(4)
u = max(u, 1)
!ERROR: argument 'vector_b' of DOT_PRODUCT must be unsigned
u = dot_product(list, [1, 2])
end
