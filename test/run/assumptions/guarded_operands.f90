! RUN: %run_program %S/Inputs/guarded_operands.f90
! A guard in .AND. or .OR. protects the other operand, on either side of it and in arrays.
program guarded_operands
  use, intrinsic :: ieee_exceptions
  implicit none
  interface
    integer function signed(x, flip)
      integer :: x
      logical, optional :: flip
    end function
    logical function is_positive(p)
      integer, pointer :: p
    end function
    logical function is_empty(a)
      real, allocatable :: a(:)
    end function
  end interface
  integer, external :: multiples, bin_of, place_for, divisible, marked, runs
  logical, external :: is_steep, is_counted
  integer, pointer :: nothing => null()
  real, allocatable :: unallocated(:)
  logical :: raised(3)
  integer :: i

  if (signed(3) /= 3 .or. signed(3, .true.) /= -3) error stop 1
  if (is_positive(nothing) .or. .not. is_empty(unallocated)) error stop 2
  if (multiples(10, 0) /= 0 .or. multiples(10, 3) /= 3) error stop 3
  if (bin_of(3.0) /= 2 .or. bin_of(30.0) /= 5) error stop 4
  if (place_for(0.5) /= 1 .or. place_for(7.0) /= 4) error stop 5
  if (divisible(40, [(12, i = 1, 40)], [(mod(i, 4), i = 1, 40)]) /= 30) error stop 6
  if (is_steep(1.0, 0.0) .or. .not. is_steep(3.0, 1.0)) error stop 7
  if (is_counted(0.0, nothing)) error stop 8
  if (marked([1, -huge(1), 2], [1, 1]) /= 2) error stop 9
  if (runs([4, 4, 7]) /= 2) error stop 10
  call ieee_get_flag(ieee_usual, raised)
  if (any(raised)) error stop 11
end program
