! What flang takes beyond the standard.
! RUN: %run_program -w
! RUN: %rflang -fsyntax-only -pedantic %s 2>&1 | grep -e -Wbinding-as-procedure
module counters
  implicit none
  type counter
    integer :: count = 0
    integer step = 2
  contains
    procedure :: through_pointer
    procedure, nopass :: twice
    procedure, nopass :: later
    final :: finish
  end type
  type, extends(counter) :: timer
  contains
    procedure :: through_pointer => of_timer
  end type
  interface
    subroutine finish(self)
      import
      type(counter), intent(inout) :: self
    end subroutine
  end interface
  procedure(twice) :: later
  procedure(sin), pointer :: wave => cos
  integer :: finished = 0
contains
  integer function through_pointer(self)
    class(counter), pointer, intent(in) :: self
    through_pointer = self%step
  end function
  integer function of_timer(self)
    class(timer), pointer, intent(in) :: self
    of_timer = -self%step
  end function
  integer function twice(n)
    integer, intent(in) :: n
    twice = 2 * n
  end function
  integer function size_of(list)
    !dir$ ignore_tkr(p) list
    integer, pointer :: list(:)
    size_of = lbound(list, 1) + size(list)
  end function
end module

subroutine finish(self)
  use counters, only: counter, finished
  type(counter), intent(inout) :: self
  finished = finished + self%step
end subroutine

integer function later(n)
  integer, intent(in) :: n
  later = n + 1
end function

program extensions
  use counters
  implicit none
  class(counter), pointer :: it
  type(counter) :: plain
  procedure(twice), pointer :: bound
  integer, allocatable :: list(:)
  integer, pointer :: grid(:, :)
  integer :: i, n = 3, formats(3)
  data formats /4Hjunk, 4H(i3), 4H    /
  character(8) :: text
  /* A comment of C's. */
  allocate (timer :: it)
  if (it%through_pointer() /= -2 .or. it%later(1) /= 2 .or. wave(0.0) /= 1) error stop 1
  bound => plain%twice
  if (bound(4) /= 8) error stop 2
  deallocate (it)
  if (finished /= 2) error stop 3
  if (any([1:n, 10:5:-5] /= [1, 2, 3, 10, 5]) .or. kind([1:2_8]) /= 8) error stop 4
  if (any([(kind(int(0, 2**i)), i = 0, 3)] /= [1, 2, 4, 8])) error stop 5
  if (any(([1.0, 2.0], n) /= [(1, 3), (2, 3)]) .or. mod(n + 4, 2.5) /= 2) error stop 6
  allocate (list(5:6))
  if (size_of(list) /= 7 .or. int_ptr_kind() /= kind(loc(n))) error stop 7
  write (text, formats(2)) 12
  if (text /= ' 12') error stop 8
  grid(1:2, 1:2) => null()
  if (associated(grid)) error stop 9
  call outer(4)
  if (n /= 7) error stop 10
contains
  subroutine outer(step)
    integer :: step
    call inner
  contains
    subroutine inner
      n = n + step
    end subroutine
  end subroutine
end
