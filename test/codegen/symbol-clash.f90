! RUN: not %rflang -c %s 2>&1 | FileCheck %s
! CHECK-DAG: symbol-clash.f90:5:{{.*}} error: the symbol 'first_' is also that of a procedure
! CHECK-DAG: symbol-clash.f90:14:{{.*}} error: the symbol 'second_' is also that of a procedure
module m
  integer, bind(c, name='first_') :: variable
end module

subroutine first
end subroutine

subroutine labelled() bind(c, name='second_')
end subroutine

subroutine second
end subroutine
