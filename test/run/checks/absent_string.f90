! An absent argument has no length to check.
! RUN: %run_program -fcheck=all
call outer
contains
  subroutine outer(word)
    character(*), allocatable, optional :: word
    call inner(word)
  end subroutine
  subroutine inner(word)
    character(5), allocatable, optional :: word
    if (present(word)) error stop
  end subroutine
end
