! RUN: %run_program
! RUN: %run_images
program teams
  use, intrinsic :: iso_fortran_env
  implicit none
  type(team_type) :: initial, halves, singles
  integer :: origin[*], me, n, colour, members, total, round
  integer, allocatable :: outer(:)[:], inner(:)[:]
  me = this_image(); n = num_images()
  initial = get_team()
  origin = me
  colour = 2 - mod(me, 2)
  members = (n + 2 - colour) / 2
  allocate (outer(2)[*], source=me)
  do round = 1, 3
    ! In reverse order.
    form team (colour, halves, new_index=members + 1 - (me + 1) / 2)
    change team (halves, numbered[0:*] => outer)
      if (team_number() /= colour .or. num_images() /= members .or. this_image(initial) /= me) error stop 1
      if (origin[members] /= colour .or. numbered(2)[members - 1] /= colour .or. origin[n, team=initial] /= n) error stop 2
      if (n > 1) then
        if (num_images(team_number=3 - colour) /= n - members .or. outer(1)[n - members, team_number=3 - colour] /= 3 - colour) error stop 3
      end if
      allocate (inner(1000 * colour * round)[*], source=me)
      total = me
      call co_max(total)
      if (inner(1000 * colour * round)[1] /= total) error stop 4
      form team (this_image(), singles)
      change team (singles)
        if (num_images() /= 1 .or. origin[1] /= me .or. team_number(get_team(parent_team)) /= colour) error stop 5
        sync team (halves)
      end team
      sync images (*)
    end team
    if (allocated(inner) .or. this_image() /= me) error stop 6
    allocate (inner(round)[*], source=me)
    if (inner(round)[n] /= n) error stop 7
    deallocate (inner)
  end do
  if (me == 1) print '(a)', 'ok'
end program
