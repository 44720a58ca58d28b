! RUN: not %run_program 2>&1 | FileCheck %s
! The harness fails a program that loses memory, even a block that the runtime would have kept for reuse.
! CHECK: Direct leak of 40 byte(s) in 1 object(s)
! CHECK: program-O0 ends with status
program leak
  implicit none
  integer, pointer :: kept(:)
  allocate (kept(20))
  call lose
  call overwrite_stack
contains
  subroutine lose
    integer, pointer :: lost(:)
    allocate (lost(10))
  end subroutine

  subroutine overwrite_stack
    integer, volatile :: words(1000)
    words = 0
  end subroutine
end program
