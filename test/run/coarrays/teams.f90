! RUN: %run_program
program teams
  use iso_fortran_env
  implicit none
  type(team_type) :: outer, inner
  integer, allocatable :: kept[:], lost[:]
  integer :: shared[*], status
  if (team_number() /= -1) error stop 1
  allocate (kept[*])
  form team (5, outer)
  if (team_number(outer) /= 5 .or. team_number() /= -1 .or. num_images(outer) /= 1) error stop 2
  named: change team (outer, alias[0:1, 3:*] => shared)
    if (.not. allocated(kept)) allocate (kept[*])
    allocate (lost[*])
    alias[0, 3, team=outer] = 8
    if (any(lcobound(alias) /= [0, 3]) .or. team_number() /= 5) error stop 3
    form team (2, inner, new_index=1)
    change team (inner)
      if (team_number() /= 2 .or. team_number(get_team(parent_team)) /= 5) error stop 4
      if (team_number(get_team(initial_team)) /= -1 .or. this_image(get_team()) /= 1) error stop 5
      sync team (outer)
    end team
    if (team_number() == 5) exit named
    error stop 6
  end team (stat=status) named
  if (team_number() /= -1 .or. status /= 0 .or. shared /= 8) error stop 7
  if (allocated(lost) .or. .not. allocated(kept)) error stop 8
  form team (0, inner, stat=status)
  if (status <= 0) error stop 9
end program
