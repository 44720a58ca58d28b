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

subroutine names_of_constructs
  !NOTE: 'variable' is declared here
  integer :: variable
  !NOTE: first used here
  once: block
  end block once
  !ERROR: 'once' is already the name of a construct
  once: block
  end block once
  !ERROR: 'variable' is already declared, so it cannot name a construct
  variable: block
  end block variable
  !ERROR: EXIT is not inside a construct named 'once'
  exit once
end subroutine

subroutine entering(anything, any_rank)
  class(*) :: anything
  real :: any_rank(..)
  !ERROR: a branch cannot enter SELECT TYPE
  go to 10
  !ERROR: a branch cannot enter SELECT RANK
  go to 20
  !ERROR: a branch cannot enter ASSOCIATE
  go to 30
  !ERROR: a branch cannot enter CRITICAL
  go to 40
  !ERROR: label 10 is not on a FORMAT statement
  print 10
  select type (anything)
  class default
  !NOTE: the label is here
  !NOTE: the label is here
10  continue
  end select
  select rank (any_rank)
  rank default
  !NOTE: the label is here
20  continue
  end select
  associate (same => anything)
  !NOTE: the label is here
30  continue
  end associate
  critical
  !NOTE: the label is here
40  continue
  end critical
end subroutine

function operands(flag)
  !NOTE: 'flag' is declared here
  !NOTE: 'flag' is declared here
  !NOTE: 'flag' is declared here
  !NOTE: 'flag' is declared here
  !NOTE: 'flag' is declared here
  logical :: flag
  !NOTE: 'small' is declared here
  integer(2) :: small
  !ERROR: the value of an arithmetic IF must be a scalar integer or real, not LOGICAL(4)
  if (flag) 10, 10, 10
  !ERROR: the index of a computed GO TO must be a scalar integer, not LOGICAL(4)
  go to (10) flag
  !ERROR: what holds a label must be a scalar integer variable of at least 32 bits
  assign 10 to small
  !ERROR: a stop code must be a scalar integer or default string, not LOGICAL(4)
  stop flag
  !ERROR: the condition of DO WHILE must be a scalar logical, not INTEGER(4)
  do while (1)
  end do
  !ERROR: a limit of a DO loop must be a scalar integer, not LOGICAL(4)
  do i = 1, flag
  end do
  !ERROR: a DO variable must be a scalar integer, not LOGICAL(4)
  do flag = 1, 2
  end do
  !ERROR: only a subroutine has alternate returns
  return 1
10 end function

subroutine cases(flag)
  logical :: flag
  !ERROR: the value of SELECT CASE must be a scalar integer, logical or string, not REAL(4)
  select case (1.0)
  end select
  select case (flag)
  !NOTE: the earlier case is here
  case (.true.)
  !ERROR: a logical case cannot be a range
  case (.false.:)
  !ERROR: this case overlaps an earlier one
  case (.true.)
  !NOTE: the earlier case is here
  case default
  !ERROR: there is already a CASE DEFAULT
  case default
  end select
end subroutine

subroutine selectors(it, anything, list, any_rank)
  type :: base
  end type
  type :: unrelated
  end type
  type :: packed
    sequence
    integer :: n
  end type
  !NOTE: 'list' is declared here
  class(base) :: it, list(2)
  class(*) :: anything
  real, pointer :: any_rank(..)
  !ERROR: a selector that is not a plain name needs an associate name
  select type (list(1))
  end select
  !ERROR: this expression is not polymorphic, so SELECT TYPE has nothing to select
  select type (any => 1)
  end select
  select type (anything)
  !ERROR: TYPE(packed) is not extensible, so it cannot be in a type guard
  type is (packed)
  end select
  select type (it)
  !ERROR: the selector is CLASS(base), so it can never be TYPE(unrelated)
  type is (unrelated)
  end select
  !ERROR: 'list' does not have an assumed rank, so SELECT RANK has nothing to select
  select rank (list)
  end select
  select rank (any_rank)
  !NOTE: the earlier case is here
  rank (1)
  !ERROR: this rank repeats an earlier one
  rank (1)
  !ERROR: an allocatable or pointer selector never has an assumed size
  rank (*)
  end select
end subroutine
