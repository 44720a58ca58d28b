module weather
  implicit none
  type :: station
    character(4) :: code = 'OSLO'
    real :: position(2) = [59.5, 10.75]
    integer, allocatable :: days(:)
    character(:), allocatable :: note
    type(station), pointer :: next => null()
  end type
  real(8), allocatable :: field(:, :)
  integer :: calls = 40
contains
  integer function survey(row, title, n, table, rest, words)
    real(8), intent(in) :: row(0:)
    character(*), intent(in) :: title, words(:)
    integer, intent(in) :: n, table(n, 2), rest(*)
    integer, save :: total = 5
    calls = calls + 1
    survey = total + table(n, 2) + rest(1) + size(row) + len(title) + len(words)
  end function
end module
