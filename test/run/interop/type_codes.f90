! REQUIRES: cc
! RUN: cc -c -I %root/crates/runtime/include %S/Inputs/type_codes.c -o codes.o
! RUN: %run_program codes.o
! Descriptors have the codes that flang gives them, and may come with any of its other codes for the same type.
module callees
  use iso_c_binding
  implicit none
  type, bind(c) :: pair
    integer(c_int) :: first, second
  end type
contains
  subroutine allocate_pairs(pairs) bind(c)
    type(pair), allocatable :: pairs(:)
    allocate (pairs(3))
  end subroutine

  integer function kind_of(x)
    class(*) :: x(..)
    kind_of = 0
    select rank (x)
    rank (1)
      select type (x)
      type is (integer(c_int))
        kind_of = kind(x)
      end select
    end select
  end function

  integer(c_int) function kind_of_integers(x) bind(c)
    integer(c_int) :: x(..)
    kind_of_integers = kind_of(x)
  end function

  integer(c_int) function kind_of_pointer(x) bind(c)
    integer(c_int), pointer :: x(:)
    class(*), pointer :: anything(:)
    character(4) :: text
    namelist /group/ x
    character(20) :: lines(3)
    write (text, '(2i2)') x
    if (text /= ' 5 6') error stop 1
    lines(1) = '&group x = 7, 8 /'
    read (lines(1), group)
    if (any(x /= [7, 8])) error stop 2
    anything => x
    kind_of_pointer = kind_of(anything)
  end function
end module

program type_codes
  use callees
  implicit none
  interface
    integer(c_int) function code_of(x) bind(c)
      import
      type(*) :: x(..)
    end function
    subroutine compare_with_macros(i, l, size, least, d, ld, c, b) bind(c)
      type(*), dimension(..) :: i, l, size, least, d, ld, c, b
    end subroutine
    subroutine pass_synonyms() bind(c)
    end subroutine
    subroutine point_like_flang(pointer, target) bind(c)
      import
      type(pair), pointer :: pointer(:)
      type(pair), target :: target(:)
    end subroutine
    subroutine call_like_flang() bind(c)
    end subroutine
  end interface
  type :: neighbours
    type(pair), pointer :: pairs(:) => null()
    integer :: after(4) = 5
  end type
  type(neighbours) :: holder
  type(pair), target :: pairs(2) = [pair(1, 2), pair(3, 4)]
  class(*), allocatable :: anything
  if (any([code_of(1_1), code_of(1_2), code_of(1_4), code_of(1_8), code_of(1_16)] /= [7, 8, 9, 10, 11])) error stop 3
  if (any([code_of(1.0), code_of(1d0), code_of((1.0, 0)), code_of((1d0, 0))] /= [27, 28, 34, 35])) error stop 4
  if (any([code_of(.true._1), code_of(.true._2), code_of(.true._4), code_of(.true._8)] /= [39, 13, 14, 15])) error stop 5
  if (any([code_of('a'), code_of(4_'a'), code_of(c_null_ptr), code_of(pair(1, 2))] /= [40, 44, 41, 42])) error stop 6
  anything = pair(1, 2)
  if (code_of(anything) /= 42) error stop 7
  call compare_with_macros(1_c_int, 1_c_long, 1_c_size_t, 1_c_int_least32_t, 1.0_c_double, 1.0_c_long_double, c_char_'a', &
                           .true._c_bool)
  call pass_synonyms()
  call point_like_flang(holder%pairs, pairs)
  if (any(holder%after /= 5) .or. any(holder%pairs%second /= [2, 4])) error stop 8
  call call_like_flang()
end program
