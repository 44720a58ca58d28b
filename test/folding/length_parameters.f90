! Constant length parameters make the lengths and bounds of components constant.
! RUN: %rflang -fsyntax-only %s
module length_parameters
  type row(n)
    integer, len :: n
    character(n + 1) :: label
    real :: values(-n:n)
  end type
  type sheet(m)
    integer, len :: m
    type(row(2 * m)) :: first
  end type
  type(sheet(3)) :: s
  ! A false condition gives a kind that does not exist.
  integer(merge(4, -1, len(s%first%label) == 7 .and. s%first%n == 6)) :: lengths
  integer(merge(4, -1, size(s%first%values) == 13 .and. lbound(s%first%values, 1) == -6)) :: bounds
end module
