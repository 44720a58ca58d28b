! RUN: %run_program
! The kind parameters of the passed object choose among the bindings of a generic.
module samples
  implicit none
  type sample(k)
    integer, kind :: k = 4
    real(k) :: value = 0
  contains
    procedure :: narrow_bits, wide_bits
    procedure, pass(self) :: narrow_set, wide_set
    generic :: bits => narrow_bits, wide_bits
    generic :: set => narrow_set, wide_set
  end type
  type, extends(sample) :: tagged
    integer :: tag = 0
  end type
contains
  elemental integer function narrow_bits(self)
    class(sample), intent(in) :: self
    narrow_bits = storage_size(self%value)
  end function
  elemental integer function wide_bits(self)
    class(sample(8)), intent(in) :: self
    wide_bits = storage_size(self%value)
  end function
  subroutine narrow_set(divisor, self)
    integer, intent(in) :: divisor
    class(sample), intent(inout) :: self
    self%value = 1.0 / divisor
  end subroutine
  subroutine wide_set(divisor, self)
    integer, intent(in) :: divisor
    class(sample(8)), intent(inout) :: self
    self%value = 1d0 / divisor
  end subroutine
end module

program bindings_by_kind
  use samples
  implicit none
  type(sample) :: narrow
  type(sample(8)) :: wide(2)
  class(sample(8)), allocatable :: any_wide
  type(tagged(8)) :: child
  if (narrow%bits() /= 32 .or. any(wide%bits() /= 64) .or. child%bits() /= 64) error stop 1
  allocate(any_wide, source=child)
  call narrow%set(3)
  call any_wide%set(3)
  if (narrow%value /= 1.0 / 3 .or. any_wide%value /= 1d0 / 3) error stop 2
end program
