! RUN: %rflang -fcheck=bounds %s -o program
! RUN: not ./program dim 2>&1 | FileCheck %s --check-prefix=DIM
! RUN: not ./program matmul 2>&1 | FileCheck %s --check-prefix=MATMUL
! RUN: not ./program reshape 2>&1 | FileCheck %s --check-prefix=RESHAPE
! RUN: not ./program repeat 2>&1 | FileCheck %s --check-prefix=REPEAT
! RUN: not ./program dot 2>&1 | FileCheck %s --check-prefix=DOT
! RUN: not ./program mask 2>&1 | FileCheck %s --check-prefix=MASK
! RUN: not --crash ./program crash > output 2> errors
! RUN: cat output errors | FileCheck %s --check-prefix=CRASH
! Arguments that only the running program can find fault with, and what a crash leaves behind.
module faults
contains
  subroutine follow(link)
    integer, pointer :: link
    link = 1
  end subroutine
end module

program errors
  use faults
  implicit none
  character(8) :: fault
  integer :: a(2, 3) = 1, three
  integer, pointer :: nowhere => null()

  call get_command_argument(1, fault)
  three = command_argument_count() + 2
  select case (fault)
  case ('dim')
    ! DIM: errors.f90:[[@LINE+1]]: runtime error: DIM= of SUM is not a dimension of the array
    print *, sum(a, three)
  case ('matmul')
    ! MATMUL: errors.f90:[[@LINE+1]]: runtime error: the arguments of MATMUL do not have matching extents
    print *, matmul(a(:, :three), a)
  case ('reshape')
    ! RESHAPE: errors.f90:[[@LINE+1]]: runtime error: SOURCE= of RESHAPE has too few elements for SHAPE=
    print *, reshape(a, [three, three])
  case ('repeat')
    ! REPEAT: errors.f90:[[@LINE+1]]: runtime error: NCOPIES= of REPEAT is negative
    print *, repeat('a', -three)
  case ('dot')
    ! DOT: errors.f90:[[@LINE+1]]: runtime error: shapes differ: two arrays have the extents 3 and 2
    print *, dot_product(a(1, :three), a(:, 1))
  case ('mask')
    ! MASK: errors.f90:[[@LINE+1]]: runtime error: shapes differ: two arrays have the extents 2 and 3
    print *, sum(a(1, :three), a(:, 1) > 0)
  case ('crash')
    ! CRASH: written before the crash
    ! CRASH-NEXT: runtime error: invalid memory reference
    ! CRASH-NEXT: in faults::follow
    print *, 'written before the crash'
    call follow(nowhere)
  end select
end program
