! Type extension and dynamic dispatch, on a list that holds shapes of different types.
module geometry
  implicit none

  type, abstract :: figure
    character(:), allocatable :: name
  contains
    procedure(measure), deferred :: area
  end type

  abstract interface
    pure real function measure(self)
      import :: figure
      class(figure), intent(in) :: self
    end function
  end interface

  type, extends(figure) :: circle
    real :: radius
  contains
    procedure :: area => circle_area
  end type

  type, extends(figure) :: rectangle
    real :: sides(2)
  contains
    procedure :: area => rectangle_area
  end type

  type :: slot
    class(figure), allocatable :: item
  end type

contains

  pure real function circle_area(self)
    class(circle), intent(in) :: self
    circle_area = acos(-1.0)*self%radius**2
  end function

  pure real function rectangle_area(self)
    class(rectangle), intent(in) :: self
    rectangle_area = product(self%sides)
  end function
end module

program shapes
  use geometry
  implicit none
  type(slot) :: list(3)
  integer :: i

  list(1)%item = circle(name='coin', radius=1.0)
  list(2)%item = rectangle(name='card', sides=[8.5, 5.4])
  list(3)%item = circle(name='plate', radius=13.0)
  do i = 1, size(list)
    print '(a,t8,f8.2)', list(i)%item%name, list(i)%item%area()
  end do
  print '(a,t8,f8.2)', 'total', sum([(list(i)%item%area(), i = 1, size(list))])
end program
