! RUN: %run_program
! END TEAM deallocates the coarrays that were allocated in the team, wherever they are by then, and no others.
module fields
  implicit none
  type :: resource
    integer, allocatable :: part(:)
  contains
    final :: release
  end type
  type :: grid
    real, allocatable :: cells(:)[:]
  end type
  real, allocatable :: field(:)[:], moved(:)[:], before[:]
  class(resource), allocatable :: object[:]
  integer :: released = 0
contains
  subroutine release(it)
    type(resource), intent(inout) :: it
    released = released + 1
  end subroutine

  subroutine make(component, text, n)
    type(grid), intent(inout) :: component
    integer, intent(in) :: n
    character(n), allocatable :: text[:]
    real, allocatable :: local(:)[:], unmoved[:]
    allocate (field(3)[*], object[*], component%cells(2)[*], text[*], local(2)[*], unmoved[*])
    allocate (object%part(4))
    call move_alloc(local, moved)
  end subroutine

  logical function had_saved()
    integer, allocatable, save :: saved[:]
    had_saved = allocated(saved)
    if (.not. had_saved) allocate (saved[*])
  end function
end module

program main
  use fields
  use, intrinsic :: iso_fortran_env, only: team_type
  implicit none
  type(team_type) :: outer, inner
  type(grid) :: g
  character(3), allocatable :: text[:]
  integer :: round

  allocate (before[*])
  form team (1, outer)
  do round = 1, 2
    change team (outer)
      call make(g, text, 3)
      form team (2, inner)
      change team (inner)
        if (had_saved()) error stop 1
      end team
      if (.not. (allocated(field) .and. allocated(moved))) error stop 2
      if (had_saved()) error stop 3
    end team
    if (allocated(field) .or. allocated(moved) .or. allocated(object)) error stop 4
    if (allocated(g%cells) .or. allocated(text)) error stop 5
    if (released /= round .or. .not. allocated(before)) error stop 6
  end do
end program
