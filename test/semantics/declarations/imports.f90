! RUN: %check_diagnostics %s
module left
  integer :: only_left
end module

!NOTE: first declared here
subroutine clash(only_left)
  !ERROR: 'only_left' is already declared
  use left, only: only_left
end subroutine

subroutine imports
  integer :: seen, unseen
contains
  subroutine some
    import, only: seen
    !ERROR: the host has nothing named 'absent' to import
    import, only: absent
    implicit none
    !ERROR: 'unseen' has no declared type
    seen = unseen
  end subroutine
  subroutine none
    import, none
    implicit none
    !ERROR: 'seen' has no declared type
    seen = 1
  end subroutine
  subroutine all
    import, all
    implicit none
    seen = unseen
  end subroutine
end subroutine

! A module's name in an access statement stands for what comes from it.
module hiding
  use left
  private :: left
end module

subroutine hidden
  !ERROR: 'only_left' is PRIVATE in module 'hiding'
  use hiding, only: only_left
end subroutine
