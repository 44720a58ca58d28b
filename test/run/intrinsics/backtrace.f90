! RUN: %rflang -g -ffpe-trap=invalid,zero %s -o program
! RUN: %if x86_64-target %{ not --crash ./program zero 2>&1 | FileCheck %s --check-prefix=ZERO %}
! RUN: %if x86_64-target %{ not --crash ./program invalid 2>&1 | FileCheck %s --check-prefix=INVALID %}
! RUN: ./program overflow | FileCheck %s --check-prefix=OVERFLOW
! RUN: not --crash sh -c 'ulimit -s 1024; exec ./program recursion' 2>&1 | FileCheck %s --check-prefix=RECURSION
! RUN: not ./program error 2>&1 | FileCheck %s --check-prefix=ERROR
! RUN: %rflang -fno-backtrace %s -o quiet
! RUN: not ./quiet error 2>&1 | FileCheck %s --check-prefix=QUIET
! RUN: not %rflang -ffpe-trap=zero,nan -c %s 2>&1 | FileCheck %s --check-prefix=OPTION
! OPTION: invalid value 'zero,nan'
module faults
contains
  real function ratio(x, y)
    ! ZERO: runtime error: floating-point division by zero
    ! ZERO-NEXT: in faults::ratio at {{.*}}backtrace.f90:[[@LINE+2]]
    ! INVALID: runtime error: invalid floating-point operation
    ratio = x/y
  end function

  recursive subroutine descend(depth)
    ! RECURSION: runtime error: stack overflow
    ! RECURSION: in faults::descend at {{.*}}backtrace.f90:[[@LINE+1]] ({{[0-9]+}} times)
    call descend(depth + 1)
  end subroutine
end module

program tracing
  use faults
  character(9) :: fault
  call get_command_argument(1, fault)
  ! ZERO-NEXT: in the main program at {{.*}}backtrace.f90:[[@LINE+1]]
  if (fault == 'zero') x = ratio(1.0, 0.0)
  if (fault == 'invalid') x = ratio(0.0, 0.0)
  ! OVERFLOW: Inf
  if (fault == 'overflow') print *, ratio(1e30, 1e-30)
  if (fault == 'recursion') call descend(1.0)
  if (fault == 'error') call misread
contains
  subroutine misread
    ! QUIET: runtime error:
    ! QUIET-NOT: misread
    ! ERROR: runtime error:
    ! ERROR-NEXT: in tracing::misread at {{.*}}backtrace.f90:[[@LINE+2]]
    ! ERROR-NEXT: in the main program
    read (fault, *) number
  end subroutine
end program
