! ENCODE must stay within a whole variable.
! RUN: %rflang -fdec -fcheck=bounds %s && not ./a.out 2>&1 | FileCheck %s
! CHECK: [[#@LINE+4]]: runtime error: the statement takes 12 characters of a variable that has 8
integer :: words(2)
encode (8, '(i8)', words(1)) 1
n = 12
encode (n, '(i8)', words) 1
end
