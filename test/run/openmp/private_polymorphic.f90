! REQUIRES: libomp
! RUN: %run_program -fopenmp
! A private copy of a polymorphic variable has the dynamic type of the original, and is finalized once.
module animals
  implicit none
  integer :: finalized = 0
  type :: animal
    integer :: legs = 4
  contains
    procedure :: weight
  end type
  type, extends(animal) :: bird
    integer, allocatable :: eggs(:)
  contains
    procedure :: weight => bird_weight
  end type
  type :: counted
    integer :: value = 0
  contains
    final :: count_one
  end type
contains
  integer function weight(self)
    class(animal), intent(in) :: self
    weight = self%legs
  end function
  integer function bird_weight(self)
    class(bird), intent(in) :: self
    bird_weight = 100
    if (allocated(self%eggs)) bird_weight = 100 + sum(self%eggs)
  end function
  subroutine count_one(self)
    type(counted), intent(inout) :: self
    !$omp atomic
    finalized = finalized + self%value
  end subroutine
  subroutine use_dummy(pet)
    class(animal), intent(inout) :: pet
    !$omp parallel firstprivate(pet)
    if (pet%weight() /= 103) error stop 1
    pet%legs = 0
    !$omp end parallel
    !$omp parallel shared(pet)
    !$omp single
    !$omp task firstprivate(pet)
    if (pet%weight() /= 103) error stop 2
    !$omp end task
    !$omp end single
    !$omp end parallel
    if (pet%legs /= 2) error stop 3
  end subroutine
end module

program private_polymorphic
  use omp_lib
  use animals
  implicit none
  class(animal), allocatable :: pet, nobody, flock(:)
  class(animal), pointer :: favourite
  class(*), allocatable :: anything
  type(bird), target :: hen
  type(counted) :: token
  integer :: i

  call omp_set_dynamic(.false.)
  call omp_set_num_threads(3)
  hen = bird(2, [1, 2])
  pet = hen
  anything = 'text'
  allocate(flock(2:3), source=hen)
  favourite => hen
  call use_dummy(pet)

  !$omp parallel firstprivate(pet, nobody, anything, favourite, flock)
  if (pet%weight() /= 103 .or. allocated(nobody) .or. .not. associated(favourite, hen)) error stop 4
  if (flock(3)%weight() /= 103 .or. favourite%weight() /= 103) error stop 5
  select type (anything)
  type is (character(*))
    if (anything /= 'text') error stop 6
  class default
    error stop 7
  end select
  pet = animal(omp_get_thread_num())
  anything = 1.5
  nullify(favourite)
  !$omp barrier
  if (pet%weight() /= omp_get_thread_num()) error stop 8
  !$omp end parallel
  if (pet%weight() /= 103 .or. .not. associated(favourite)) error stop 9

  !$omp parallel private(pet, nobody)
  if (.not. same_type_as(pet, hen) .or. allocated(nobody)) error stop 10
  !$omp single
  nobody = bird(2, [7])
  !$omp end single copyprivate(nobody)
  if (nobody%weight() /= 107) error stop 11
  !$omp end parallel

  !$omp parallel do lastprivate(pet)
  do i = 1, 5
    pet = bird(2, [i])
  end do
  if (pet%weight() /= 105) error stop 12

  select type (pet)
  type is (bird)
    !$omp parallel do
    do i = 1, 6
      !$omp atomic
      pet%eggs(1) = pet%eggs(1) + 1
    end do
  end select
  if (pet%weight() /= 111) error stop 13

  !$omp parallel private(token)
  token%value = 1
  !$omp end parallel
  if (finalized /= 3) error stop 14
  deallocate(pet, flock, anything)
end program
