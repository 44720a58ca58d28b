! Each use of an undefined value stops the program, and names the element, the component or the character.
! RUN: %rflang -O0 -fcheck=undefined %s -o slow && %rflang -O2 -fcheck=everything %s -o fast
! RUN: seq 34 | xargs -n1 not ./slow 2>&1 | FileCheck %s
! RUN: seq 34 | xargs -n1 not ./fast 2>&1 | FileCheck %s
module things
  implicit none
  type :: cell
    integer :: tag = 1
    real :: depth(2)
    character(3) :: name
    type(cell), pointer :: next
  end type
  type, extends(cell) :: wet_cell
    logical(1) :: is_wet
  end type
  real(16) :: constant
  procedure(), pointer :: action
end module

program undefined
  use things
  implicit none
  integer :: n, count, numbers(3), shared(2)
  common /block/ shared
  real(8) :: grid(0:3, 2), copy(0:3, 2), x
  real, allocatable :: field(:, :)
  real, pointer :: view(:)
  complex :: z
  character(6) :: text, words(2)
  character(2, kind=4) :: wide
  integer(1) :: bytes(4)
  type(cell) :: cells(3), other
  class(cell), allocatable :: any_cell
  namelist /group/ count, x

  call get_command_argument(1, text)
  read (text, *) n
  grid(:, 1) = 1
  grid(:1, 2) = 2
  select case (n)
  case (1)
    ! CHECK: undefined.f90:[[@LINE+1]]: runtime error: 'count' is undefined
    print *, count
  case (2)
    ! CHECK: :[[@LINE+1]]: runtime error: 'grid(2, 2)' is undefined
    x = grid(n, n) + 1
  case (3)
    copy = grid
    ! CHECK: :[[@LINE+1]]: runtime error: 'copy(3, 2)' is undefined
    x = maxval(copy(3:0:-1, :))
  case (4)
    x = grid(3, 2)
    ! CHECK: :[[@LINE+1]]: runtime error: 'x' is undefined
    if (x > 0) stop
  case (5)
    allocate (field(40, 40))
    field(:, :39) = 1
    ! CHECK: :[[@LINE+1]]: runtime error: 'field(1, 40)' is undefined
    field = matmul(field, field)
  case (6)
    z%re = 1
    ! CHECK: :[[@LINE+1]]: runtime error: 'z' is undefined
    print *, abs(z)
  case (7)
    words(1) = 'a'
    words(2)(:2) = 'bc'
    ! CHECK: :[[@LINE+1]]: runtime error: character 3 of 'words(2)' is undefined
    print *, words
  case (8)
    words(1)(:5) = 'abcde'
    text(2:) = words(1)(2:)
    ! CHECK: :[[@LINE+1]]: runtime error: character 6 of 'text' is undefined
    if (text(5:6) == 'e') stop
  case (9)
    wide(:1) = 4_'a'
    ! CHECK: :[[@LINE+1]]: runtime error: character 2 of 'wide' is undefined
    print *, ichar(wide(2:2))
  case (10)
    bytes(:3) = 0
    ! CHECK: :[[@LINE+1]]: runtime error: 'bytes(4)' is undefined
    print *, bytes
  case (11)
    cells(1)%depth = 1
    cells(2)%depth(1) = 1
    ! CHECK: :[[@LINE+1]]: runtime error: 'cells(2)%depth(2)' is undefined
    print *, sum(cells%tag), sum(cells%depth(2))
  case (12)
    other = cells(1)
    ! CHECK: :[[@LINE+1]]: runtime error: the association of the pointer 'other%next' is undefined
    print *, other%next%tag
  case (13)
    allocate (wet_cell :: any_cell)
    select type (any_cell)
    type is (wet_cell)
      ! CHECK: :[[@LINE+1]]: runtime error: 'any_cell%is_wet' is undefined
      print *, any_cell%tag, any_cell%is_wet
    end select
  case (14)
    ! CHECK: :[[@LINE+1]]: runtime error: 'constant' is undefined
    print *, -constant
  case (15)
    shared(1) = 1
    ! CHECK: :[[@LINE+1]]: runtime error: 'shared(2)' is undefined
    print *, shared
  case (16)
    text = '1,,3'
    read (text, *) numbers
    ! CHECK: :[[@LINE+1]]: runtime error: 'numbers(2)' is undefined
    print *, numbers
  case (17)
    open (10, status='scratch')
    write (10, *) '&group count=1 /'
    rewind (10)
    read (10, group)
    ! CHECK: :[[@LINE+1]]: runtime error: 'x' is undefined
    print *, count*x
  case (18)
    ! CHECK: :[[@LINE+1]]: runtime error: the association of the pointer 'view' is undefined
    if (associated(view)) stop
  case (19)
    ! CHECK: :[[@LINE+1]]: runtime error: the association of the pointer 'action' is undefined
    call action()
  case (20)
    ! CHECK: :[[@LINE+1]]: runtime error: the association of the pointer 'view' is undefined
    deallocate (view)
  case (21)
    call half(grid(:, 1))
    ! CHECK: :[[@LINE+1]]: runtime error: 'grid(2, 1)' is undefined
    print *, grid(:, 1)
  case (22)
    call half(grid(0, :))
    ! CHECK: :[[@LINE+1]]: runtime error: 'grid(0, 2)' is undefined
    print *, grid(0, :)
  case (23)
    call first_of_two(grid(1, :))
    ! CHECK: :[[@LINE+1]]: runtime error: 'grid(1, 2)' is undefined
    print *, grid(1, :)
  case (24)
    ! CHECK: runtime error: 'sign_of' is undefined
    print *, sign_of(0)
  case (25)
    ! CHECK: :[[@LINE+1]]: runtime error: a value is undefined
    print *, sum(pair())
  case (26)
    ! CHECK: runtime error: 'work(26)' is undefined
    call automatic(n)
  case (27)
    do count = 1, 2
      block
        integer :: fresh
        if (count == 1) fresh = 1
        ! CHECK: :[[@LINE+1]]: runtime error: 'fresh' is undefined
        if (fresh /= 1) stop
      end block
    end do
  case (28)
    numbers(1) = 1
    ! CHECK: :[[@LINE+1]]: runtime error: 'numbers(2)' is undefined
    print *, grid(numbers(2), 1)
  case (29)
    ! CHECK: :[[@LINE+1]]: runtime error: 'count' is undefined
    do n = 1, count
    end do
  case (30)
    ! CHECK: :[[@LINE+1]]: runtime error: 'grid(2, 2)' is undefined
    where (grid > 0) copy = 0
  case (31)
    ! CHECK: :[[@LINE+1]]: runtime error: character 1 of 'words(1)' is undefined
    open (10, file=words(1))
  case (32)
    ! CHECK: :[[@LINE+1]]: runtime error: character 1 of 'cells(1)%name' is undefined
    print *, index(cells(1)%name, 'a')
  case (33)
    field = reshape(real(grid(:, 1)), [2, 2])
    deallocate (field)
    allocate (field(2, 2))
    ! CHECK: :[[@LINE+1]]: runtime error: 'field(1, 1)' is undefined
    print *, field
  case (34)
    ! CHECK: runtime error: 'calls' is undefined
    call saved()
  end select
contains
  subroutine half(values)
    real(8), intent(out) :: values(:)
    values(:size(values)/2) = 0
  end subroutine

  subroutine first_of_two(values)
    real(8), intent(out) :: values(2)
    values(1) = 0
  end subroutine

  integer function sign_of(i)
    integer, intent(in) :: i
    if (i /= 0) sign_of = sign(1, i)
  end function

  function pair()
    real :: pair(2)
    pair(1) = 1
  end function

  subroutine automatic(length)
    integer, intent(in) :: length
    real :: work(length)
    work(:length - 1) = 0
    print *, norm2(work)
  end subroutine

  subroutine saved()
    integer, save :: calls
    calls = calls + 1
  end subroutine
end program
