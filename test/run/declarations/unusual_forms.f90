! RUN: %run_program
! Valid declarations and references that few programs have.
module unusual
  implicit none
  type :: preset
    integer :: one /1/, list(3) /2*4, 5/
  end type
  type :: vector(precision)
    integer, kind :: precision
    real(precision) :: x
  end type
  type, private :: hidden
  end type
contains
  ! Each iteration has its own copies, of a size that is known only now.
  integer function local_copies(list, text)
    integer :: list(0:), i
    character(*) :: text
    integer :: found(2)
    do concurrent (i = 1:2) local(list) local_init(text)
      list = i
      found(i) = sum(list) + ubound(list, 1) + len_trim(text)
    end do
    local_copies = sum(found)
  end function
end module

program unusual_forms
  use unusual
  implicit none
  type(preset) :: it
  type(vector(8)) :: wide
  complex :: z
  integer :: list(4), i, j
  character(4) :: word
  procedure(sin), pointer :: wave
  class(preset), allocatable :: any_preset
  classof(it), allocatable :: another
  typeof(any_preset) :: plain
  intrinsic :: sin
  namelist /group/ i
  namelist /group/ j
  data z%re, z%im /1, 2/, list([4, 1]) /7, 8/, (list(k), integer :: k = 2, 3) /2*0/

  if (it%one /= 1 .or. any(it%list /= [4, 4, 5]) .or. plain%one /= 1) error stop 1
  if (wide%precision /= 8) error stop 2
  if (z /= (1, 2) .or. any(list /= [8, 0, 0, 7])) error stop 3
  wave => sin
  if (wave(0.0) /= 0) error stop 4
  allocate (another)
  if (.not. same_type_as(another, it)) error stop 5
  i = 2
  word = 'abcdef'(i:i + 2)
  if (word /= 'bcd' .or. +i /= 2) error stop 6
  if (local_copies(list, word) /= 24 .or. any(list /= [8, 0, 0, 7])) error stop 7
  block
    character(20) :: line = '&group i=5, j=6 /'
    read (line, group)
  end block
  if (i /= 5 .or. j /= 6) error stop 8
  deallocate (another)
end program
