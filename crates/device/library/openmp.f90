! OpenMP's routines. Of the parallel regions around a thread, only the outermost can have others.
module device_openmp
  use device_primitives
  implicit none
  type, bind(c) :: nestable_lock
    ! One more than its thread's position in the grid, or zero.
    integer(c_int) :: owner
    integer(c_int) :: depth
  end type
contains
  function get_num_teams() bind(c, name='omp_get_num_teams_')
    integer :: get_num_teams
    get_num_teams = int(device_teams())
  end function

  function get_team_num() bind(c, name='omp_get_team_num_')
    integer :: get_team_num
    get_team_num = int(device_position() / device_threads())
  end function

  function get_level() bind(c, name='omp_get_level_')
    integer :: get_level
    get_level = device_nest(0)
  end function

  function get_team_size(level) bind(c, name='omp_get_team_size_')
    integer, intent(in) :: level
    integer :: get_team_size
    get_team_size = merge(int(device_threads()), 1, level == 1)
    if (level < 0 .or. level > get_level()) get_team_size = -1
  end function

  function get_ancestor_thread_num(level) bind(c, name='omp_get_ancestor_thread_num_')
    integer, intent(in) :: level
    integer :: get_ancestor_thread_num
    get_ancestor_thread_num = merge(int(mod(device_position(), device_threads())), 0, level == 1)
    if (level < 0 .or. level > get_level()) get_ancestor_thread_num = -1
  end function

  function get_num_threads() bind(c, name='omp_get_num_threads_')
    integer :: get_num_threads
    get_num_threads = get_team_size(get_level())
  end function

  function get_thread_num() bind(c, name='omp_get_thread_num_')
    integer :: get_thread_num
    get_thread_num = get_ancestor_thread_num(get_level())
  end function

  function get_active_level() bind(c, name='omp_get_active_level_')
    integer :: get_active_level
    get_active_level = merge(1, 0, get_team_size(1) > 1)
  end function

  function in_parallel() bind(c, name='omp_in_parallel_')
    logical :: in_parallel
    in_parallel = get_active_level() > 0
  end function

  function get_thread_limit() bind(c, name='omp_get_thread_limit_')
    integer :: get_thread_limit
    get_thread_limit = int(device_threads())
  end function

  function get_max_threads() bind(c, name='omp_get_max_threads_')
    integer :: get_max_threads
    get_max_threads = merge(get_thread_limit(), 1, get_level() == 0)
  end function

  function get_num_procs() bind(c, name='omp_get_num_procs_')
    integer :: get_num_procs
    get_num_procs = get_thread_limit()
  end function

  function get_max_teams() bind(c, name='omp_get_max_teams_')
    integer :: get_max_teams
    get_max_teams = get_num_teams()
  end function

  function get_teams_thread_limit() bind(c, name='omp_get_teams_thread_limit_')
    integer :: get_teams_thread_limit
    get_teams_thread_limit = get_thread_limit()
  end function

  function get_max_active_levels() bind(c, name='omp_get_max_active_levels_')
    integer :: get_max_active_levels
    get_max_active_levels = 1
  end function

  function get_supported_active_levels() bind(c, name='omp_get_supported_active_levels_')
    integer :: get_supported_active_levels
    get_supported_active_levels = 1
  end function

  function get_nested() bind(c, name='omp_get_nested_')
    logical :: get_nested
    get_nested = .false.
  end function

  function get_dynamic() bind(c, name='omp_get_dynamic_')
    logical :: get_dynamic
    get_dynamic = .true.
  end function

  function get_device_num() bind(c, name='omp_get_device_num_')
    integer :: get_device_num
    get_device_num = int(device_number())
  end function

  function get_wtime() bind(c, name='omp_get_wtime_')
    real(8) :: get_wtime
    get_wtime = device_seconds()
  end function

  ! The number of threads is settled before a kernel starts, as a dynamic adjustment allows.
  subroutine set_num_threads(count) bind(c, name='omp_set_num_threads_')
    integer, intent(in) :: count
  end subroutine

  subroutine set_dynamic(is_dynamic) bind(c, name='omp_set_dynamic_')
    logical, intent(in) :: is_dynamic
  end subroutine

  subroutine init_lock(lock) bind(c, name='omp_init_lock_')
    integer, intent(out) :: lock
    lock = 0
  end subroutine

  subroutine destroy_lock(lock) bind(c, name='omp_destroy_lock_')
    integer, intent(inout) :: lock
  end subroutine

  function test_lock(lock) bind(c, name='omp_test_lock_')
    integer, intent(inout) :: lock
    logical :: test_lock
    integer :: old
    !$omp atomic capture seq_cst
    old = lock
    lock = 1
    !$omp end atomic
    test_lock = old == 0
  end function

  subroutine take_lock(lock) bind(c, name='rflang2_device_lock')
    integer, intent(inout) :: lock
    do while (.not. test_lock(lock))
    end do
  end subroutine

  subroutine give_lock(lock) bind(c, name='rflang2_device_unlock')
    integer, intent(inout) :: lock
    !$omp atomic write seq_cst
    lock = 0
  end subroutine

  subroutine set_lock(lock) bind(c, name='omp_set_lock_')
    integer, intent(inout) :: lock
    call take_lock(lock)
  end subroutine

  subroutine unset_lock(lock) bind(c, name='omp_unset_lock_')
    integer, intent(inout) :: lock
    call give_lock(lock)
  end subroutine

  subroutine init_nest_lock(lock) bind(c, name='omp_init_nest_lock_')
    type(nestable_lock), intent(out) :: lock
    lock = nestable_lock(0, 0)
  end subroutine

  subroutine destroy_nest_lock(lock) bind(c, name='omp_destroy_nest_lock_')
    type(nestable_lock), intent(inout) :: lock
  end subroutine

  integer function test_nest_lock(lock) result(depth) bind(c, name='omp_test_nest_lock_')
    type(nestable_lock), intent(inout) :: lock
    integer :: me, owner
    me = int(device_position()) + 1
    !$omp atomic compare capture seq_cst
    owner = lock%owner
    if (lock%owner == 0) lock%owner = me
    !$omp end atomic
    depth = 0
    if (owner /= 0 .and. owner /= me) return
    lock%depth = lock%depth + 1
    depth = lock%depth
  end function

  subroutine set_nest_lock(lock) bind(c, name='omp_set_nest_lock_')
    type(nestable_lock), intent(inout) :: lock
    do while (test_nest_lock(lock) == 0)
    end do
  end subroutine

  subroutine unset_nest_lock(lock) bind(c, name='omp_unset_nest_lock_')
    type(nestable_lock), intent(inout) :: lock
    lock%depth = lock%depth - 1
    if (lock%depth == 0) call give_lock(lock%owner)
  end subroutine
end module
