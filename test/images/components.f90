! Allocatable and pointer components lead to any memory of the other image.
! RUN: %run_program
! RUN: %run_images
module forests
  implicit none
  type shape
    integer :: sides = 0
  end type
  type, extends(shape) :: named
    character(:), allocatable :: name
  end type
  type row(n)
    integer, len :: n
    integer :: cells(n)
  end type
  type tree
    integer, allocatable :: leaves(:, :)
    character(:), allocatable :: label
    type(tree), allocatable :: branch
  end type
  type store
    integer, pointer :: view(:) => null(), one => null()
    class(shape), allocatable :: figure
    type(row(:)), allocatable :: line
  end type
  integer, target :: in_module(5)
end module

program components
  use forests
  implicit none
  integer :: me, n, left, right
  me = this_image(); n = num_images()
  left = modulo(me - 2, n) + 1; right = modulo(me, n) + 1
  call allocatables
  call pointers
  call polymorphic
  if (me == 1) print '(a)', 'ok'
contains
  subroutine allocatables
    type(tree), allocatable :: forest(:)[:]
    type(tree) :: copy, copies(2)
    integer, allocatable :: moved(:, :), got(:, :)
    allocate (forest(2)[*])
    allocate (moved(0:me, 2), source=me)
    call move_alloc(moved, forest(2)%leaves)
    forest(2)%label = repeat('x', me)
    if (me /= 2) forest(2)%branch = tree(reshape([me], [1, 1]), 'twig')
    sync all
    if (allocated(forest(1)[right]%leaves) .or. (allocated(forest(2)[right]%branch) .neqv. right /= 2)) error stop 1
    if (any(lbound(forest(2)[right]%leaves) /= [0, 1]) .or. len(forest(2)[right]%label) /= right) error stop 2
    got = forest(2)[right]%leaves
    if (any(ubound(got) /= [right, 2]) .or. any(got /= right)) error stop 3
    copy = forest(2)[right]
    copies = forest(:)[1]
    if (copy%label /= repeat('x', right) .or. size(copy%leaves) /= 2 * right + 2) error stop 4
    if (copies(2)%branch%label /= 'twig' .or. forest(2)[1]%branch%leaves(1, 1) /= 1) error stop 5
    if (count_of(forest(1)[right]%leaves) /= -1 .or. count_of(forest(2)[right]%leaves) /= 2 * right + 2) error stop 6
    sync all
    forest(2)[right]%leaves(0, [2, 1]) = [-2, -1] * me
    forest(2)[right]%label(1:1) = 'y'
    sync all
    if (any(forest(2)%leaves(0, :) /= [-1, -2] * left) .or. forest(2)%label(1:1) /= 'y') error stop 7
    if (copy%label(1:1) /= 'x') error stop 8
  end subroutine

  integer function count_of(list)
    integer, intent(in), optional :: list(:, :)
    count_of = -1
    if (present(list)) count_of = size(list) + 0 * list(1, 1)
  end function

  subroutine pointers
    type(store), allocatable :: shared[:]
    integer, target :: on_stack(5), alone
    integer, allocatable, target :: on_heap(:)
    integer :: place
    allocate (shared[*], on_heap(5))
    do place = 1, 3
      select case (place)
      case (1); shared%view => on_stack(5:1:-2)
      case (2); shared%view => in_module(::2)
      case (3); shared%view => on_heap(2:4)
      end select
      shared%view = [1, 2, 3] * me
      sync all
      if (any(shared[right]%view /= [1, 2, 3] * right)) error stop 9
      sync all
      shared[right]%view(2:) = place
      sync all
      if (any(shared%view /= [me, place, place])) error stop 10
    end do
    alone = 0
    shared%one => alone
    sync all
    call atomic_add(shared[1]%one, me)
    sync all
    if (me == 1 .and. alone /= n * (n + 1) / 2) error stop 11
  end subroutine

  subroutine polymorphic
    type(store), allocatable :: shared[:]
    class(shape), allocatable :: whole[:], copy
    allocate (shared[*])
    allocate (whole[*], source=named(me, repeat('n', me)))
    shared%figure = named(me, 'square')
    allocate (row(me) :: shared%line)
    shared%line%cells = me
    sync all
    if (shared[right]%figure%sides /= right .or. .not. same_type_as(shared[right]%figure, whole)) error stop 12
    if (shared[right]%line%n /= right .or. sum(shared[right]%line%cells) /= right**2) error stop 13
    allocate (copy, source=whole[right])
    select type (copy)
    type is (named)
      if (copy%name /= repeat('n', right)) error stop 14
    class default
      error stop 15
    end select
    sync all
  end subroutine
end program
