! Length parameters where there is no element, no room or no agreement; types that differ only in a kind parameter.
! RUN: %rflang %s && ./a.out && %rflang -O2 %s && ./a.out
implicit none
type cube(n)
  integer, len :: n
  real(8) :: cells(n, n, n)
end type
type sized(k)
  integer, kind :: k
end type
call work(0, 2**21)
contains
  subroutine work(none, vast)
    integer, intent(in) :: none, vast
    type(cube(2)) :: pair(2)
    type(cube(2)), allocatable :: small
    type(cube(2**21)), allocatable :: constant
    type(cube(:)), allocatable :: list(:), one
    class(*), allocatable :: short, long
    integer :: i, status
    list = [(pair(i), i = 1, none)]
    if (list%n /= 2) error stop 1
    allocate (cube(vast) :: one, stat=status)
    if (status == 0) error stop 2
    allocate (constant, stat=status)
    if (status == 0) error stop 3
    allocate (cube(3 + none) :: small, stat=status)
    if (status == 0 .or. allocated(small)) error stop 4
    allocate (sized(4) :: short)
    allocate (sized(8) :: long)
    if (same_type_as(short, long) .neqv. same_type_as(sized(4)(), sized(8)())) error stop 5
    select type (short)
    class is (sized(8))
      error stop 6
    end select
  end subroutine
end
