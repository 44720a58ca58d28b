! The source of stored.s, which rflang 0.1.0 wrote with -O2 -S. Do not write that file again.
module stored
  implicit none
  type :: shape
    integer(1) :: tag = 3
    real(8), allocatable :: sides(:)
  contains
    procedure :: perimeter
  end type
  integer :: calls = 40
contains
  real(8) function perimeter(self)
    class(shape), intent(in) :: self
    perimeter = self%sides(1)*size(self%sides)
  end function

  function describe(item, prefix, scale) result(text)
    class(shape), intent(in) :: item
    character(*), intent(in) :: prefix
    integer, intent(in), optional :: scale
    character(:), allocatable :: text
    character(20) :: line
    integer :: factor
    calls = calls + 1
    factor = 1
    if (present(scale)) factor = scale
    write (line, '(a,f0.1)', decimal='comma') prefix, factor*item%perimeter()
    text = trim(line)
  end function

  function ends(values)
    integer, intent(in) :: values(:)
    integer :: ends(2)
    ends = [values(1), values(size(values))]
  end function
end module
