! A C program calls Fortran by the convention that it shares with gfortran and flang, and through BIND(C).
! RUN: cc -c %S/Inputs/main.c -I%root/crates/runtime/include
! RUN: %run_program main.o | FileCheck %s
! CHECK: all agree
subroutine label(prefix, n, text)
  character(*) :: prefix, text
  write (text, '(a,i0)') prefix, n
end subroutine

complex(8) function rotated(z)
  complex(8) :: z
  rotated = z*(0, 1)
end function

logical function is_even(n)
  is_even = mod(n, 2) == 0
end function

module points
  use iso_c_binding
  type, bind(c) :: point
    real(c_double) :: x
    integer(c_int) :: id
  end type
  integer(c_int), bind(c, name='calls') :: calls = 0
contains
  type(point) function moved(p, by) bind(c)
    type(point), value :: p
    real(c_float), value :: by
    calls = calls + 1
    moved = point(p%x + by, p%id)
  end function
  subroutine squares(values, n) bind(c)
    integer(c_int), allocatable, intent(out) :: values(:)
    integer(c_int), value :: n
    values = [(i*i, i=1, n)]
  end subroutine
end module
