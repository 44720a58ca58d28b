! Each way in which a module file can be unfit gets its own message, at the USE statement.
! DEFINE: %{use} = not %rflang -fsyntax-only -DUSER %s 2>&1 | FileCheck %s --check-prefix
! RUN: %rflang -fsyntax-only -DLOWER=1 -DUPPER %s && cp upper.mod good

! RUN: head -c 80 good > upper.mod && %{use} TRUNCATED
! TRUNCATED: faults.F90:{{[0-9]+}}:7: error: the module file 'upper.mod' is truncated
! TRUNCATED: compile module 'upper' again
! RUN: sed s/twice/thice/ good > upper.mod && %{use} DAMAGED
! DAMAGED: error: the module file 'upper.mod' is damaged
! RUN: sed '1s/ v2 / v0 /' good > upper.mod && %{use} VERSION
! VERSION: error: the module file 'upper.mod' was written by another version of rflang
! RUN: echo '!mod$ v1' > upper.mod && %{use} FOREIGN
! FOREIGN: error: the module file 'upper.mod' was written by flang

! A stale file shows beside the module that has changed, or beside a newer file with a copy of that.
! RUN: cp good upper.mod && touch -t 200001010000 upper.mod && %rflang -fsyntax-only -DLOWER=2 -DOTHER %s
! RUN: not %rflang -fsyntax-only -DUSER -DALSO=lower %s 2>&1 | FileCheck %s --check-prefix STALE
! RUN: not %rflang -fsyntax-only -DUSER -DALSO=other %s 2>&1 | FileCheck %s --check-prefix STALE
! STALE: faults.F90:{{[0-9]+}}:7: error: the module file 'upper.mod' is stale: module 'lower' has changed since
! STALE: compile module 'upper' again

! A source with an error writes no module file.
! RUN: rm lower.mod && not %rflang -fsyntax-only -DLOWER=unknown %s && not test -e lower.mod
#ifdef LOWER
module lower
  integer, parameter :: once = LOWER
end module
#endif
#ifdef UPPER
module upper
  use lower
  integer, parameter :: twice = 2 * once
end module
#endif
#ifdef OTHER
module other
  use lower
end module
#endif
#ifdef USER
program user
  use upper
#ifdef ALSO
  use ALSO
#endif
  print *, twice
end program
#endif
