! RUN: %check_diagnostics %s
module distributed
  use iso_fortran_env
  implicit none
  type :: base
  contains
    procedure, nopass :: nothing
  end type
  type :: holder
    !NOTE: 'link' is declared here
    integer, pointer :: link
    !NOTE: 'list' is declared here
    !NOTE: 'list' is declared here
    integer, allocatable :: list(:)
    !NOTE: 'held' is declared here
    class(base), allocatable :: held
  end type
  type(holder), target :: it[*]
  !NOTE: 'grid' is declared here
  !NOTE: 'grid' is declared here
  !NOTE: 'grid' is declared here
  !NOTE: 'plain' is declared here
  integer, target :: grid[2, *], plain
  !NOTE: 'heap' is declared here
  integer, allocatable :: heap[:]
  !NOTE: 'any_base' is declared here
  class(base), allocatable :: any_base[:]
  !NOTE: 'locks' is declared here
  type(lock_type) :: locks(2)[*]
  !NOTE: 'event' is declared here
  type(event_type) :: event[*]
contains
  subroutine nothing
  end subroutine

  subroutine image_selectors
    !ERROR: 'plain' is not a coarray
    plain = plain[1]
    !ERROR: 'grid' has corank 2, but is given 1 cosubscript
    plain = grid[1]
    !ERROR: a cosubscript must be a scalar integer
    plain = grid[1, 1:2]
    !ERROR: TEAM_NUMBER= must be a scalar integer, not REAL(4)
    plain = grid[1, 1, team_number=1.0]
  end subroutine

  subroutine storage
    !ERROR: 'heap' has corank 1, but is given cobounds for 0 codimensions
    allocate (heap)
    !ERROR: these bounds must have the form '*' or 'lower:*'
    allocate (heap[2])
    !ERROR: 'list' is coindexed, so it belongs to another image
    deallocate (it[1]%list)
    !ERROR: 'link' is coindexed, so its association cannot be changed
    it[1]%link => plain
    !ERROR: it is coindexed
    it%link => grid[1, 1]
    !ERROR: 'any_base' is a polymorphic coarray, so it needs a defined assignment
    any_base = base()
    !ERROR: 'locks' is a lock or an event, so it cannot be assigned to
    locks(1) = locks(2)
    !ERROR: 'grid' is coindexed, so it cannot be a selector
    associate (remote => grid[1, 1])
    end associate
  end subroutine

  subroutine image_control
    !ERROR: an image set must be '*', an integer or a vector of integers
    sync images (1.0)
    !ERROR: 'event' is coindexed, but an image can wait only for its own events
    event wait (event[1])
    !ERROR: this must be a variable
    lock (*)
    !ERROR: this must be an expression
    sync team (*)
  end subroutine

  subroutine calls
    !ERROR: 'held' is a polymorphic part of a coindexed object, so its procedures cannot be called
    call it[1]%held%nothing
    !ERROR: 'list' is coindexed, so it cannot be an argument of 'move_alloc'
    call move_alloc(it[1]%list, it%list)
    !ERROR: argument 'spread' of 'take_coarray' must be a coarray
    call take_coarray(plain)
    !ERROR: argument 'spread' of 'take_grid' has another corank
    call take_grid(heap)
    !ERROR: is polymorphic, so it cannot take a coindexed polymorphic object
    call take_base(any_base[1])
    !ERROR: is INTENT(OUT) and allocatable but no coarray, so it cannot take a coarray
    call replace(heap)
    !ERROR: argument 'link' of 'aim' cannot be coindexed
    call aim(it[1]%link)
  end subroutine
  subroutine take_coarray(spread)
    !NOTE: 'spread' is declared here
    integer :: spread[*]
  end subroutine
  subroutine take_grid(spread)
    !NOTE: 'spread' is declared here
    integer, allocatable :: spread[:, :]
  end subroutine
  subroutine take_base(object)
    !NOTE: 'object' is declared here
    class(base), intent(in) :: object
  end subroutine
  subroutine replace(number)
    !NOTE: 'number' is declared here
    integer, allocatable, intent(out) :: number
  end subroutine
  subroutine aim(link)
    !NOTE: 'link' is declared here
    integer, pointer :: link
  end subroutine

  subroutine intrinsics
    integer, allocatable :: local
    !ERROR: argument 'to' of MOVE_ALLOC must have the corank of 'from'
    call move_alloc(heap, local)
    !ERROR: argument 'atom' of ATOMIC_DEFINE must be a coarray or coindexed
    call atomic_define(plain, 1)
    !ERROR: argument 'value' of ATOMIC_DEFINE must have the type of 'atom'
    call atomic_define(grid, .true.)
    !ERROR: argument 'sub' of IMAGE_INDEX must have 2 elements
    plain = image_index(grid, [1])
  end subroutine
end module
