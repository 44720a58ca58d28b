! RUN: %rflang -c %s -Warray-temporaries 2>&1 | FileCheck %s -DKIND=warning --implicit-check-not=warning:
! RUN: %rflang -O2 -c %s -Rpass-missed=temporaries 2>&1 | FileCheck %s -DKIND=remark --implicit-check-not=remark:
! RUN: %rflang -c %s -Wall -Wextra -Wno-unused 2>&1 | count 0
! RUN: not %rflang -c %s -Werror=array-temporaries -o refused.o 2>&1 | FileCheck %s --check-prefix=NAMED
! RUN: not ls refused.o
! NAMED: new value [-Warray-temporaries]
subroutine copies(n, a, b, v)
  implicit none
  integer :: n
  real :: a(n, n), b(:), v(n), automatic(n)
  interface
    subroutine explicit(n, x)
      real :: x(n)
    end subroutine
    function doubled(x)
      real :: x(:), doubled(size(x))
    end function
  end interface
  external :: implicit
  ! CHECK: :[[@LINE+1]]:3: [[KIND]]: an array temporary is made, since the variable may overlap its new value
  a = transpose(a)
  ! CHECK: :[[@LINE+1]]:3: [[KIND]]: a copy is passed for the argument 'x' whenever it is not contiguous
  call explicit(n, b)
  ! CHECK: :[[@LINE+1]]:3: [[KIND]]: a copy is passed for an argument, since it is not contiguous
  call implicit(v(1:5:2))
  ! CHECK: :[[@LINE+1]]:3: [[KIND]]: an array temporary is made for a value in this statement
  call explicit(n, v + 1)
  ! CHECK: :[[@LINE+1]]:3: [[KIND]]: an array temporary is made for the result of a function
  v = v + doubled(b)
  automatic = 2*v
  call explicit(n, a(:, 2))
  call explicit(n, automatic)
end subroutine
