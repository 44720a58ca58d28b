! RUN: %run_program
! Dispatch, SELECT TYPE, and polymorphic arrays seen through their declared type.
module animals
  implicit none
  type animal
    integer :: legs = 4
  contains
    procedure :: sound, twice
    procedure, nopass :: kingdom
  end type
  type, extends(animal) :: bird
    real(8) :: span = 1.5
  contains
    procedure :: sound => chirp
  end type
  type, extends(bird) :: owl
    character(:), allocatable :: name
  end type
contains
  elemental integer function sound(self)
    class(animal), intent(in) :: self
    sound = self%legs
  end function
  elemental integer function chirp(self)
    class(bird), intent(in) :: self
    chirp = -self%legs
  end function
  integer function twice(self)
    class(animal), intent(in) :: self
    twice = 2*self%sound()
  end function
  integer function kingdom()
    kingdom = 1
  end function
  subroutine lose_a_leg(herd)
    type(animal), intent(inout) :: herd(3)
    herd%legs = herd%legs - 1
  end subroutine
  character(8) function classify(thing)
    class(*), intent(in) :: thing
    select type (thing)
    class is (animal); classify = 'animal'
    class is (bird); classify = 'bird'
    type is (owl); classify = thing%name
    type is (character(*)); classify = thing
    type is (real(8)); classify = 'double'
    class default; classify = 'other'
    end select
  end function
end module

program polymorphism
  use animals
  implicit none
  block
    class(animal), allocatable, target :: flock(:), one
    class(animal), pointer :: p
    class(*), allocatable :: things(:)

    allocate (bird :: flock(3))
    flock%legs = [2, 3, 4]
    call lose_a_leg(flock)
    if (any(flock(3:1:-1)%sound() /= [-3, -2, -1])) error stop 1
    p => flock(2)
    if (p%twice() /= -4 .or. p%kingdom() /= 1 .or. storage_size(p) /= 128) error stop 2
    one = owl(2, 0.5, 'Hedda')
    flock = [owl(1, 1, 'Ylva')]
    if (classify(one) /= 'Hedda' .or. classify(flock(1)) /= 'Ylva') error stop 3
    one = animal()
    if (classify(one) /= 'animal' .or. classify(bird()) /= 'bird' .or. one%twice() /= 8) error stop 4
    things = ['abc', 'def']
    things = things(2:1:-1)
    if (classify(things(1)) /= 'def' .or. classify(1d0) /= 'double' .or. classify(1.0) /= 'other') error stop 5
  end block
end program
