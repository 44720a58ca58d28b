! A function with a conditional argument may return a pointer, and the reference is then a variable.
! RUN: %run_program
program main
  implicit none
  integer, target :: odd(3) = [1, 3, 5], even(2) = [2, 4]
  integer, pointer :: view(:)
  integer :: kept(3)
  procedure(one), pointer :: chosen
  logical :: first
  integer :: i
  do i = 1, 2
    first = i == 1
    view => backwards((first ? odd : even))
    if (size(view) /= 4 - i .or. .not. associated(view, backwards((first ? odd : even)))) error stop 1
    head((first ? odd : even)) = 10 * i
    backwards((first ? odd : even)) = view + 1
    call double(head((first ? odd : even)))
    chosen => picked((first ? odd : .nil.))
    if (chosen() /= i) error stop 2
  end do
  if (any(odd /= [22, 4, 6]) .or. any(even /= [42, 5])) error stop 3
  odd = backwards((first ? even : odd))
  if (any(odd /= [6, 4, 22])) error stop 4
  ! A conditional expression is a value, even if its choices are variables.
  associate (copy => (first ? backwards(even) : backwards(odd)))
    odd = 0
    kept = copy
  end associate
  if (any(kept /= [22, 4, 6])) error stop 5
contains
  function backwards(list)
    integer, target :: list(:)
    integer, pointer :: backwards(:)
    backwards => list(size(list):1:-1)
  end function

  function head(list)
    integer, target :: list(:)
    integer, pointer :: head
    head => list(1)
  end function

  subroutine double(n)
    integer, intent(inout) :: n
    n = 2 * n
  end subroutine

  integer function one()
    one = 1
  end function

  integer function two()
    two = 2
  end function

  function picked(list)
    integer, optional :: list(:)
    procedure(one), pointer :: picked
    picked => two
    if (present(list)) picked => one
  end function
end program
