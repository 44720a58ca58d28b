! An explicit value overrides a default one. Of two in DATA, the first counts.
! RUN: %run_program -w
type pair
  sequence
  integer :: first = 1, second = 2
end type
type(pair), save :: before, after
integer :: words(2), others(2) = [7, 8], list(3)
equivalence (before, words), (others, after)
data words(1) /5/
data list /3*4/, list(2) /6/
if (before%first /= 5 .or. before%second /= 2) error stop 1
if (after%first /= 7 .or. after%second /= 8) error stop 2
if (any(list /= 4)) error stop 3
end
