! RUN: %run_program
! Intrinsic assignment copies allocatable components, and calls the defined assignments of components.
module shapes
  implicit none
  type node
    integer :: value = 0
    character(:), allocatable :: name
    real, allocatable :: weights(:)
    type(node), allocatable :: next
  end type
  type counted
    integer :: copies = 0
  contains
    procedure :: copy
    generic :: assignment(=) => copy
  end type
  type holder
    integer :: before = 1
    type(counted) :: fixed(2)
    type(counted), allocatable :: loose
    integer :: after = 2
  end type
  type, abstract :: deferring
  contains
    procedure(assigner), deferred :: assign
    generic :: assignment(=) => assign
  end type
  type, extends(deferring) :: concrete
    integer :: n = 0
  contains
    procedure :: assign => assign_concrete
  end type
  abstract interface
    subroutine assigner(to, from)
      import
      class(deferring), intent(inout) :: to
      class(deferring), intent(in) :: from
    end subroutine
  end interface
contains
  elemental subroutine copy(to, from)
    class(counted), intent(inout) :: to
    class(counted), intent(in) :: from
    to%copies = from%copies + 1
  end subroutine
  subroutine assign_concrete(to, from)
    class(concrete), intent(inout) :: to
    class(deferring), intent(in) :: from
    to%n = storage_size(from)
  end subroutine
  type(node) function prefixed(value, rest)
    integer, intent(in) :: value
    type(node), intent(in) :: rest
    prefixed%value = value
    prefixed%next = rest
  end function
end module

program assignment
  use shapes
  implicit none
  block
    type(node) :: a, b, list(3)
    type(holder) :: x, y
    class(deferring), allocatable :: p, q

    a = node(1, 'one')
    allocate (a%weights(-1:0), source=0.5)
    b = a
    a%weights = 0
    if (b%name /= 'one' .or. lbound(b%weights, 1) /= -1 .or. any(b%weights /= 0.5)) error stop 1
    b = prefixed(3, prefixed(2, b))
    if (allocated(b%name) .or. b%next%next%name /= 'one') error stop 2
    b = b%next
    b = b
    if (b%value /= 2 .or. b%next%value /= 1) error stop 3
    list = prefixed(9, a)
    list(1) = b
    list = list(3:1:-1)
    if (any(list%value /= [9, 9, 2]) .or. list(2)%next%name /= 'one') error stop 4

    allocate (x%loose)
    x%after = 7
    y = x
    if (any(y%fixed%copies /= 1) .or. y%loose%copies /= 1 .or. y%after /= 7) error stop 5
    allocate (concrete :: p, q)
    p = q
    select type (p)
    type is (concrete)
      if (p%n /= 32) error stop 6
    end select
  end block
end program
