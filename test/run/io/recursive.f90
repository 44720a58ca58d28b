! RUN: %run_program | FileCheck --strict-whitespace --match-full-lines %s
program recursive
  implicit none
  integer :: status
  ! CHECK:  1  2  3
  print '(i3,$)', 1, 2, 3
  print '(a)', ''
  ! CHECK-NEXT:inner
  ! CHECK-NEXT:7
  print '(i0)', noisy()
  ! CHECK-NEXT:(((0)1)2)
  print '(a)', trim(nested(2))
  open(10, status='scratch')
  write(10, *) 1, meddle()
  if (status <= 0) error stop 1
contains
  integer function noisy()
    print '(a)', 'inner'
    noisy = 7
  end function

  recursive function nested(n) result(text)
    integer, intent(in) :: n
    character(20) :: text
    text = '(0)'
    if (n > 0) write(text, '(a,a,i0,a)') '(', trim(nested(n - 1)), n, ')'
  end function

  integer function meddle()
    rewind(10, iostat=status)
    meddle = 0
  end function
end program
