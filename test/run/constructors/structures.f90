! RUN: %run_program
program structures
  implicit none
  type base
    integer :: id = 5
    character(3) :: name = 'x'
  end type
  type, extends(base) :: full
    real :: weights(2) = 1
    integer, allocatable :: list(:)
    character(:), allocatable :: text
    class(base), allocatable :: other
    integer, pointer :: view(:) => null()
    procedure(twice), pointer, nopass :: action => null()
  end type
  type(full) :: a
  integer, target :: values(-1:1) = [1, 2, 3]
  integer, allocatable :: nothing(:)
  integer :: n
  n = 2
  a = full(id=n, weights=n, list=values, text=repeat('ab', n), other=base(n), view=values(0:), action=twice)
  values(0) = 9
  if (a%id /= 2 .or. a%name /= 'x' .or. any(a%weights /= 2) .or. a%text /= 'abab' .or. len(a%text) /= 4) error stop 1
  if (lbound(a%list, 1) /= -1 .or. any(a%list /= [1, 2, 3]) .or. any(a%view /= [9, 3])) error stop 2
  if (a%other%id /= 2 .or. a%action(4) /= 8) error stop 3

  ! The value is complete before the variable changes.
  a = full(base=base(a%list(1), a%text), list=a%list(0:) + a%id, other=a)
  if (a%id /= 3 .or. a%name /= 'aba' .or. any(a%list /= [4, 5]) .or. allocated(a%text)) error stop 4
  if (.not. same_type_as(a%other, a) .or. a%other%id /= 2 .or. associated(a%view) .or. associated(a%action)) error stop 5

  a = full(id=n, list=nothing, text=null())
  if (allocated(a%list) .or. allocated(a%text) .or. allocated(a%other)) error stop 6

  ! The conversion that assignment implies keeps the bounds; a written one does not.
  block
    integer(8) :: wide(3:4) = 0
    integer(8), parameter :: constant(5:6) = 0
    a = full(list=wide)
    nothing = constant
    if (lbound(a%list, 1) /= 3 .or. lbound(nothing, 1) /= 5) error stop 7
    a = full(list=int(wide))
    if (lbound(a%list, 1) /= 1 .or. lbound(int(constant), 1) /= 1) error stop 8
  end block
  if (pair(1.0) /= (1, 0) .or. pair(1.0, 2d0) /= (1, 2)) error stop 9
contains
  complex function pair(re, im)
    real, intent(in) :: re
    real(8), intent(in), optional :: im
    pair = cmplx(re, im)
  end function

  integer function twice(k)
    integer, intent(in) :: k
    twice = 2 * k
  end function
end program
