! For -fdefault-integer-8. The C entry points take their values in registers, and read the low half.
interface omp_set_num_threads
  procedure omp_set_num_threads
  subroutine omp_set_num_threads_8(num_threads) bind(c, name='omp_set_num_threads')
    integer(8), value :: num_threads
  end subroutine
end interface
private omp_set_num_threads_8
interface omp_set_dynamic
  procedure omp_set_dynamic
  subroutine omp_set_dynamic_8(dynamic_threads) bind(c, name='omp_set_dynamic')
    logical(8), value :: dynamic_threads
  end subroutine
end interface
private omp_set_dynamic_8
interface omp_set_nested
  procedure omp_set_nested
  subroutine omp_set_nested_8(nested) bind(c, name='omp_set_nested')
    logical(8), value :: nested
  end subroutine
end interface
private omp_set_nested_8
interface omp_set_max_active_levels
  procedure omp_set_max_active_levels
  subroutine omp_set_max_active_levels_8(max_levels) bind(c, name='omp_set_max_active_levels')
    integer(8), value :: max_levels
  end subroutine
end interface
private omp_set_max_active_levels_8
interface omp_get_ancestor_thread_num
  procedure omp_get_ancestor_thread_num
  integer(4) function omp_get_ancestor_thread_num_8(level) bind(c, name='omp_get_ancestor_thread_num')
    integer(8), value :: level
  end function
end interface
private omp_get_ancestor_thread_num_8
interface omp_get_team_size
  procedure omp_get_team_size
  integer(4) function omp_get_team_size_8(level) bind(c, name='omp_get_team_size')
    integer(8), value :: level
  end function
end interface
private omp_get_team_size_8
interface omp_set_schedule
  procedure omp_set_schedule
  subroutine omp_set_schedule_8(kind, chunk_size) bind(c, name='omp_set_schedule')
    integer(4), value :: kind
    integer(8), value :: chunk_size
  end subroutine
end interface
private omp_set_schedule_8
interface omp_get_schedule
  procedure omp_get_schedule
  subroutine omp_get_schedule_8(kind, chunk_size) bind(c, name='rflang2_omp_get_schedule_8')
    integer(4), intent(out) :: kind
    integer(8), intent(out) :: chunk_size
  end subroutine
end interface
private omp_get_schedule_8
interface omp_set_num_teams
  procedure omp_set_num_teams
  subroutine omp_set_num_teams_8(num_teams) bind(c, name='omp_set_num_teams')
    integer(8), value :: num_teams
  end subroutine
end interface
private omp_set_num_teams_8
interface omp_set_teams_thread_limit
  procedure omp_set_teams_thread_limit
  subroutine omp_set_teams_thread_limit_8(thread_limit) bind(c, name='omp_set_teams_thread_limit')
    integer(8), value :: thread_limit
  end subroutine
end interface
private omp_set_teams_thread_limit_8
interface omp_set_default_device
  procedure omp_set_default_device
  subroutine omp_set_default_device_8(device_num) bind(c, name='omp_set_default_device')
    integer(8), value :: device_num
  end subroutine
end interface
private omp_set_default_device_8
