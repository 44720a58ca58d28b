! RUN: %check_diagnostics %s
subroutine labels(n)
  !ERROR: no statement has the label 99
  go to 99
  !ERROR: label 20 is on a statement that cannot be branched to
  go to (10, 20) n
  !WARNING: this branch enters a block of DO from outside
  if (n > 0) go to 30
  !ERROR: a branch cannot enter BLOCK
  go to 40
  !NOTE: first defined here
10 continue
  !NOTE: the label is here
20 format (i1)
  do i = 1, n
    !NOTE: the label is here
30 end do
  block
    !NOTE: the label is here
40  continue
  end block
  !ERROR: label 10 is already defined
10 end subroutine

subroutine leaving(n)
  integer :: a(n)
  outer: if (n > 0) then
    exit outer
    !ERROR: CYCLE needs a DO loop, not IF
    cycle outer
    !ERROR: EXIT is not inside a DO loop
    exit
  end if outer
  !ERROR: the condition of IF must be a scalar logical, not REAL(4)
  if (1.0) return
  !NOTE: the construct starts here
  do concurrent (i = 1:n) default(none) shared(a) local(t)
    t = i
    if (i > 2) cycle
    !ERROR: 'n' needs a locality
    a(i) = n
    !ERROR: EXIT cannot leave DO CONCURRENT
    exit
    !ERROR: RETURN cannot be inside DO CONCURRENT
    return
    !ERROR: 'random_number' is not pure, so DO CONCURRENT cannot call it
    call random_number(t)
  end do
end subroutine

subroutine selections(n, text, anything, any_rank)
  integer(1) :: n
  character(*) :: text
  class(*) :: anything
  real :: any_rank(..)
  select case (n)
    !NOTE: the earlier case is here
  case (:0, 5:300)
    !ERROR: this case overlaps an earlier one
  case (1, 7)
    !WARNING: no value of the selector can match this case
  case (3:2)
    !ERROR: this case is CHARACTER
  case ('a')
  end select
  select case (text)
    !NOTE: the earlier case is here
  case ('a')
    !ERROR: this case overlaps an earlier one
  case ('a ')
  end select
  select type (anything)
    !NOTE: the earlier case is here
  type is (integer)
    anything = 1
    !ERROR: this guard repeats an earlier one
  type is (integer(4))
    !ERROR: each length in a type guard must be '*'
  type is (character(2))
  end select
  select rank (any_rank)
  rank (2)
    any_rank(1, 1) = 0
    !ERROR: a rank must be from 0 to 15
  rank (16)
  end select
end subroutine
