! RUN: %check_diagnostics %s
module state
  !NOTE: 'calls' is declared here
  integer :: calls
  !NOTE: 'limit' is declared here
  integer, protected :: limit
  type :: node
    integer, pointer :: next
  end type
contains
  !NOTE: 'noisy' is declared here
  subroutine noisy
    limit = 1
  end subroutine
  pure integer function quiet(n, first)
    type(node), intent(in) :: first
    type(node) :: copy
    !NOTE: 'n' is declared here
    integer, intent(in) :: n
    quiet = n
    !ERROR: cannot modify 'calls', which belongs to a module or the host, in a pure procedure
    calls = 1
    !ERROR: cannot modify 'n', which is INTENT(IN)
    n = 1
    !ERROR: cannot copy the pointer components of an object that is INTENT(IN)
    copy = first
    !ERROR: 'noisy' is not pure, so a pure procedure cannot call it
    call noisy
    !ERROR: a pure procedure cannot STOP
    stop
  end function
end module

subroutine changes(first)
  use state
  !NOTE: 'first' is declared here
  !NOTE: 'first' is declared here
  type(node), intent(in) :: first
  !NOTE: 'three' is declared here
  integer, parameter :: three = 3
  first%next = 1
  !ERROR: cannot modify 'first', which is INTENT(IN)
  nullify (first%next)
  !ERROR: cannot modify 'three', which is a named constant
  three = 4
  !ERROR: cannot modify 'limit', which is PROTECTED outside module 'state'
  limit = 4
  !NOTE: the loop starts here
  do i = 1, 2
    !ERROR: cannot modify 'i', which is the variable of an active loop
    i = 3
  end do
  !NOTE: 'twice' is declared here
  associate (twice => 2*calls, same => first, count => calls)
    count = 1
    !ERROR: cannot modify 'twice', which is associated with an expression
    twice = 1
    !ERROR: cannot modify 'first', which is INTENT(IN)
    same = first
  end associate
end subroutine

pure function side_effects(link, spread, given)
  use state
  !NOTE: 'link' is declared here
  integer, pointer :: link, own
  integer, intent(in) :: spread[*]
  !NOTE: 'given' is declared here
  integer, intent(in), target :: given
  !NOTE: 'pooled' is declared here
  integer :: pooled
  common /pool/ pooled
  !ERROR: cannot modify 'pooled', which is in a common block, in a pure procedure
  pooled = 1
  !ERROR: cannot modify 'link', which is a dummy argument of a function, in a pure procedure
  link = 1
  !ERROR: it is INTENT(IN), in a pure procedure
  own => given
  !NOTE: 'same' is declared here
  associate (same => given)
    !ERROR: it is INTENT(IN), in a pure procedure
    own => same
  end associate
  !ERROR: a pure procedure cannot PAUSE
  pause
  !ERROR: an image control statement cannot be inside a pure procedure
  sync all
end function

pure subroutine other_images(spread, heap)
  !NOTE: 'spread' is declared here
  integer, intent(inout) :: spread[*]
  integer, allocatable, intent(inout) :: heap[:]
  !ERROR: cannot modify 'spread', which is coindexed, in a pure procedure
  spread[1] = 1
  !ERROR: allocating or deallocating a coarray cannot be inside a pure procedure
  deallocate (heap)
end subroutine

subroutine not_variables(list)
  !NOTE: 'list' is declared here
  real :: list(3)
  !NOTE: 'routine' is declared here
  external :: routine
  !ERROR: cannot modify 'routine', which is a procedure
  read *, routine
  !NOTE: 'picked' is declared here
  associate (picked => list([1, 2]))
    !ERROR: cannot modify 'picked', which is associated with a section that has a vector subscript
    picked = 0
  end associate
  !ERROR: 'list' has a vector subscript, so 'random_number' cannot define it
  call random_number(list([1, 2]))
end subroutine
