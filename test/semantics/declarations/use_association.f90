! RUN: %check_diagnostics %s
module left
  integer :: clash, only_left
  integer, private :: secret
end module
module right
  integer :: clash
end module

subroutine unreferenced_clash
  use left
  use right
  only_left = 1
end subroutine

subroutine referenced_clash
  use left
  use right
  !ERROR: 'only_left' comes from module 'left' and cannot be declared again
  real :: only_left
  !ERROR: 'clash' is ambiguous: it names entities of both module 'left' and module 'right'
  clash = 1
end subroutine

subroutine renamed
  use left, other => clash
  use left
  use right
  !ERROR: 'secret' is PRIVATE in module 'left'
  use left, only: secret
  !ERROR: module 'left' has nothing named 'only_lift'
  use left, only: only_lift
  clash = other + only_lift
end subroutine

subroutine missing
  !ERROR: cannot find module 'nowhere'
  use nowhere
  implicit none
  ! Nothing more is said of names that the module might have had.
  real(wp) :: x
  x = pi
end subroutine
