! RUN: %run_program
module resolution
  implicit none
  type :: counter
    integer :: n = 0
    procedure(step), pointer :: advance => null()
  contains
    procedure :: plus, from_integer
    procedure, pass(self) :: scaled
    procedure, nopass :: label
    generic :: operator(+) => plus
    generic :: operator(*) => scaled
    generic :: assignment(=) => from_integer
  end type
  type, extends(counter) :: doubler
  contains
    procedure :: plus => plus_twice
    procedure, nopass :: label => doubler_label
  end type
  interface which
    module procedure of_elements, of_vector, of_allocatable, of_pointer
  end interface
  interface sum
    module procedure sum_of_text
  end interface
  interface counter
    module procedure counter_of_text
  end interface
contains
  subroutine step(self)
    class(counter), intent(inout) :: self
    self%n = self%n + 1
  end subroutine
  elemental integer function plus(self, n)
    class(counter), intent(in) :: self
    integer, intent(in) :: n
    plus = self%n + n
  end function
  elemental integer function plus_twice(self, n)
    class(doubler), intent(in) :: self
    integer, intent(in) :: n
    plus_twice = self%n + 2*n
  end function
  integer function scaled(n, self)
    integer, intent(in) :: n
    class(counter), intent(in) :: self
    scaled = n*self%n
  end function
  elemental subroutine from_integer(self, n)
    class(counter), intent(inout) :: self
    integer, intent(in) :: n
    self%n = n
  end subroutine
  character function label()
    label = 'c'
  end function
  character function doubler_label()
    doubler_label = 'd'
  end function
  elemental integer function of_elements(n)
    integer, intent(in) :: n
    of_elements = 1
  end function
  integer function of_vector(n)
    integer, intent(in) :: n(:)
    of_vector = 2
  end function
  integer function of_allocatable(x)
    real, allocatable :: x
    of_allocatable = 3
  end function
  integer function of_pointer(x)
    real, pointer :: x
    of_pointer = 4
  end function
  integer function sum_of_text(text)
    character(*), intent(in) :: text
    sum_of_text = len(text)
  end function
  type(counter) function counter_of_text(text)
    character(*), intent(in) :: text
    counter_of_text%n = len(text)
  end function
end module

program generic_resolution
  use resolution
  implicit none
  real, allocatable :: owned
  real, pointer :: linked
  type(counter) :: plain
  class(counter), allocatable :: many(:)
  if (which(1) /= 1 .or. which([1, 2]) /= 2 .or. sum(which(reshape([1, 2, 3], [1, 3]))) /= 3) error stop 1
  if (which(owned) /= 3 .or. which(linked) /= 4 .or. sum('four') /= 4) error stop 2
  plain = counter('abc')
  if (2*plain /= 6) error stop 3
  plain = counter(5, step)
  call plain%advance
  if (plain + 1 /= 7) error stop 4
  allocate (doubler :: many(2))
  many = [1, 2]
  if (any(many + 10 /= [21, 22]) .or. many(1)%label()//plain%label() /= 'dc') error stop 5
end program
