! RUN: %run_program
! RUN: %run_program -fcheck=all
! Intrinsics whose arguments are polymorphic, own storage, are function results, or are changed while in use.
program unusual_arguments
  implicit none
  type :: named
    character(:), allocatable :: name
  end type
  type :: node
    integer :: value
    type(node), allocatable :: next
  end type
  type, extends(named) :: weighed
    real :: weight
  end type

  call owning
  call polymorphic
  call aliased
  call absent
contains
  subroutine owning
    type(named) :: list(3), total
    type(named), allocatable :: table(:, :)
    type(node), allocatable :: head
    list = [named('a'), named('bb'), named('ccc')]
    total = reduce(list, join)
    if (total%name /= 'abbccc') error stop 1
    table = reshape(eoshift(list, 1, concatenate(list(1), list(1))), [2, 2], pad=[named('pad')])
    if (table(1, 2)%name /= 'aa' .or. table(2, 2)%name /= 'pad') error stop 2
    table = merge(transpose(table), spread(list(:2), 1, 2), reshape([.true., .true., .false., .false.], [2, 2]))
    if (table(2, 1)%name /= 'aa' .or. table(1, 2)%name /= 'bb') error stop 3
    list = unpack(concatenate(list, list), [.false., .true., .true.], named('none'))
    if (list(1)%name /= 'none' .or. list(3)%name /= 'bbbb') error stop 4
    head = node(1, node(2, node(3)))
    call move_alloc(head%next%next, head%next)
    if (head%next%value /= 3 .or. allocated(head%next%next)) error stop 5
  end subroutine

  subroutine polymorphic
    class(named), allocatable :: items(:), chosen(:)
    class(*), allocatable :: anything(:)
    allocate (items, source=[weighed('a', 1), weighed('b', 2), weighed('c', 3)])
    chosen = pack(cshift(items, 1), [.true., .false., .true.])
    select type (chosen)
    type is (weighed)
      if (any(chosen%weight /= [2, 1]) .or. chosen(2)%name /= 'a') error stop 6
    class default
      error stop 7
    end select
    allocate (anything, source=[1_2, 2_2])
    if (size(transfer(anything, ['x'])) /= 4 .or. storage_size(spread(anything, 1, 2)) /= 16) error stop 8
  end subroutine

  subroutine aliased
    character(5) :: text
    character(:), allocatable :: grown
    integer :: a(4), square(2, 2)
    text = 'abc'
    call overwrite(trim(text), text)
    text = 'abc'
    associate (before => trim(text))
      text = 'xyz'
      if (before /= 'abc') error stop 9
    end associate
    grown = ' left  '
    grown = trim(grown)
    grown = merge(grown(2:), grown(:4), len(grown) == 5)
    if (grown /= 'left' .or. len(grown) /= 4) error stop 10
    a = [3, 1, 4, 1]
    a = a - minval(a) + eoshift(a, -1, a(1))
    if (any(a /= [5, 3, 4, 4])) error stop 11
    where (a > 3) a = sum(a) + cshift(a, 1)
    if (any(a /= [19, 3, 20, 21])) error stop 12
    square = reshape(a, [2, 2])
    square(:, 2) = sum(square, 1)
    if (any([square] /= [19, 3, 22, 41])) error stop 13
  end subroutine

  subroutine absent(pad, order, vector, word, mask)
    integer, optional :: pad(:, :), order(2), vector(:)
    character(*), optional :: word
    logical, optional :: mask
    logical, allocatable :: unallocated(:)
    integer, volatile :: a(4)
    a = [1, 2, 3, 4]
    if (any([reshape(a, [2, 2], pad, order)] /= a) .or. size(pack(a, a > 2, vector)) /= 2) error stop 14
    if (max('a', 'b', word) /= 'b' .or. maxloc(a, 1, mask, back=mask) /= 4 .or. sum(a, unallocated) /= 10) error stop 15
  end subroutine

  elemental type(named) function concatenate(left, right)
    type(named), intent(in) :: left, right
    concatenate%name = left%name//right%name
  end function

  pure type(named) function join(left, right)
    type(named), intent(in) :: left, right
    join = concatenate(left, right)
  end function

  subroutine overwrite(value, variable)
    character(*), intent(in) :: value
    character(*), intent(out) :: variable
    variable = '?'
    if (value /= 'abc') error stop 16
  end subroutine
end program
