! RUN: %run_program
! Each instance of a type with kind parameters has only the final subroutines for its own kinds.
module buffers
  implicit none
  type :: buffer(k)
    integer, kind :: k
    real(k) :: level = 1
  contains
    final :: close_single, close_doubles, close_each_double, close_singles
  end type
  type, extends(buffer) :: named
    integer :: id = 0
  end type
  type :: both
    type(buffer(8)) :: double
    type(buffer(16)) :: quad
  end type
  character(:), allocatable :: trace
contains
  subroutine close_single(b)
    type(buffer(4)), intent(inout) :: b
    trace = trace // 's'
  end subroutine
  subroutine close_singles(b)
    type(buffer(4)), intent(inout) :: b(:)
    trace = trace // 'S'
  end subroutine
  subroutine close_doubles(b)
    type(buffer(8)), intent(inout) :: b(:, :)
    trace = trace // 'D'
  end subroutine
  impure elemental subroutine close_each_double(b)
    type(buffer(8)), intent(inout) :: b
    trace = trace // 'd'
  end subroutine
end module

program main
  use buffers
  implicit none
  class(buffer(8)), allocatable :: dynamic

  trace = ''
  block
    type(buffer(8)) :: b
  end block
  block
    type(buffer(4)) :: b(2)
  end block
  block
    type(buffer(8)) :: b(2)
  end block
  block
    type(buffer(4)) :: b(2, 2)
    type(buffer(16)) :: none
  end block
  block
    type(named(4)) :: b
  end block
  block
    type(both) :: b
  end block
  block
    type(buffer(8)) :: b(1, 1)
  end block
  allocate (named(8) :: dynamic)
  deallocate (dynamic)
  if (trace /= 'dSddsdDd') error stop trace
end program
