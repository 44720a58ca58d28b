! RUN: %rflang %s -o %t
! RUN: sh -c '%t > %t.out 2>&1; echo "status $?" >> %t.out'
! RUN: FileCheck %s < %t.out
! RUN: FileCheck --check-prefix=FILE %s < results
program unhandled
  integer :: n
  open(11, file='results')
  write(11, '(a)', advance='no') 'saved'
  ! FILE: saved
  print '(a,$)', 'before '
  print '(a)', 'the error'
  ! CHECK: before the error
  open(10, file='input')
  write(10, *) 'twelve'
  rewind 10
  ! CHECK-NEXT: unhandled.f90:[[@LINE+1]]: runtime error: READ on unit 10 (file 'input'): item 1 of the list: 'twelve' is not a valid INTEGER value
  read(10, *, end=10) n
  ! CHECK-NEXT: status 2
10 end program
