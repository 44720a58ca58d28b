! RUN: %check_diagnostics %s
subroutine teams(team)
  use iso_fortran_env, only: team_type
  implicit none
  type(team_type) :: team
  integer, save :: shared[*]
  !NOTE: 'plain' is declared here
  !NOTE: 'plain' is declared here
  !NOTE: 'plain' is declared here
  integer :: plain
  form team (1, team, new_index=1)
  !ERROR: TEAM_TYPE
  form team (1, plain)
  !ERROR: TEAM_TYPE
  sync team (plain)
  !ERROR: is not a coarray
  change team (team, alias[*] => plain)
  end team
  !ERROR: these cobounds must be explicit, and end with '*'
  change team (team, alias[2] => shared)
  end team
  !ERROR: TEAM= and TEAM_NUMBER= exclude each other
  plain = shared[1, team=team, team_number=1]
end subroutine
