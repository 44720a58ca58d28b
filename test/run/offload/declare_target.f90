! REQUIRES: libomptarget
! RUN: %rflang %offload -O0 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: %rflang %offload -O2 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
module state
  implicit none
  integer :: counter = 5, linked(3), left, right
  integer, allocatable :: table(:)
  common /pair/ left, right
  !$omp declare target(counter, table, /pair/)
  !$omp declare target link(linked)
contains
  integer function next()
    !$omp declare target
    counter = counter + 1
    next = counter
  end function

  subroutine combine
    !$omp declare target
    linked = linked + table(2) + right
  end subroutine

  integer function calls()
    !$omp declare target
    integer, save :: made = 0
    made = made + 1
    calls = made
  end function

  ! It needs no directive, since it is in the file of the kernel.
  recursive integer function factorial(n) result(f)
    integer, intent(in) :: n
    f = 1
    if (n > 1) f = n * factorial(n - 1)
  end function
end module

program main
  use state
  implicit none
  integer :: seen
  counter = 100
  !$omp target map(from: seen)
  seen = next()
  !$omp end target
  if (seen /= 6 .or. counter /= 100) error stop 1
  !$omp target update to(counter)
  !$omp target map(from: seen)
  seen = next()
  !$omp end target
  if (seen /= 101 .or. counter /= 100) error stop 2
  !$omp target update from(counter)
  if (counter /= 101) error stop 3

  table = [10, 20]
  right = 300
  linked = [1, 2, 3]
  !$omp target update to(right)
  !$omp target enter data map(to: table)
  table(2) = 0
  right = 0
  !$omp target map(tofrom: linked)
  call combine
  !$omp end target
  !$omp target exit data map(delete: table)
  if (any(linked /= [321, 322, 323])) error stop 4

  !$omp target map(from: seen)
  seen = calls()
  !$omp end target
  !$omp target map(from: seen)
  seen = factorial(calls() + 3)
  !$omp end target
  if (seen /= 120) error stop 5
  if (calls() /= 1) error stop 6
end program
