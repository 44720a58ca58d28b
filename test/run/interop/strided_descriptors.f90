! REQUIRES: cc
! RUN: cc -c -I %root/crates/runtime/include %S/Inputs/strided.c -o strided.o
! RUN: %run_program strided.o
! F2018 18.3.6: C may pass any section for a contiguous dummy argument, and a sequence has the shape of the dummy.
module callees
  use iso_c_binding
  implicit none
contains
  subroutine explicit_words(words) bind(c)
    character(*) :: words(2)
    if (any(words /= ['ab', 'ef'])) error stop 1
    words(2) = 'EF'
  end subroutine

  subroutine assumed_size_words(words) bind(c)
    character(*), intent(in) :: words(1, *)
    if (words(1, 2) /= 'EF') error stop 2
  end subroutine

  subroutine contiguous_numbers(a, absent) bind(c)
    integer(c_int), contiguous, intent(inout) :: a(:)
    integer(c_int), contiguous, optional :: absent(:)
    if (any(a /= [1, 3, 5]) .or. .not. is_contiguous(a) .or. present(absent)) error stop 3
    a = -a
  end subroutine

  subroutine any_stride(a) bind(c)
    integer(c_int) :: a(:)
    a = 2 * a
  end subroutine

  subroutine any_rank(a) bind(c)
    integer(c_int), contiguous :: a(..)
    select rank (a)
    rank (1)
      if (any(a /= [-1, -3, -5])) error stop 4
      a(2) = 0
      return
    end select
    error stop 5
  end subroutine
end module

program main
  use iso_c_binding
  implicit none
  interface
    subroutine relay(words, numbers) bind(c)
      import
      character(*) :: words(:)
      integer(c_int) :: numbers(:)
    end subroutine
    integer(c_int) function shape_code(words, n) bind(c)
      import
      integer(c_int), value :: n
      character(*), optional :: words(n, *)
    end function
    integer(c_int) function double_members() bind(c)
      import
    end function
  end interface
  character(2) :: words(4) = ['ab', 'cd', 'ef', 'gh']
  integer(c_int) :: numbers(5) = [1, 2, 3, 4, 5]

  call relay(words(::2), numbers(::2))
  if (any(words /= ['ab', 'cd', 'EF', 'gh'])) error stop 6
  if (any(numbers /= [-1, 2, 0, 4, -5])) error stop 7
  if (shape_code(words, 2) /= 2 .or. shape_code(words(2), 3) /= 3 .or. shape_code(n=1) /= 0) error stop 8
  if (double_members() /= 1) error stop 9
end program
