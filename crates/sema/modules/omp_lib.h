!     The OpenMP API, as LLVM's libomp provides it.
!     These lines are valid in both source forms.

      integer, parameter :: omp_lock_kind = 8
      integer, parameter :: omp_nest_lock_kind = 8
      integer, parameter :: omp_sched_kind = 4
      integer, parameter :: omp_proc_bind_kind = 4
      integer, parameter :: omp_sync_hint_kind = 4
      integer, parameter :: omp_lock_hint_kind = 4
      integer, parameter :: omp_pause_resource_kind = 4
      integer, parameter :: omp_event_handle_kind = 8
      integer, parameter :: omp_depend_kind = 8
      integer, parameter :: omp_allocator_handle_kind = 8
      integer, parameter :: omp_memspace_handle_kind = 8
      integer, parameter :: openmp_version = 201511
      integer(4), parameter :: omp_sched_static = 1
      integer(4), parameter :: omp_sched_dynamic = 2
      integer(4), parameter :: omp_sched_guided = 3
      integer(4), parameter :: omp_sched_auto = 4
      integer(4), parameter :: omp_proc_bind_false = 0
      integer(4), parameter :: omp_proc_bind_true = 1
      integer(4), parameter :: omp_proc_bind_master = 2
      integer(4), parameter :: omp_proc_bind_primary = 2
      integer(4), parameter :: omp_proc_bind_close = 3
      integer(4), parameter :: omp_proc_bind_spread = 4
      integer(4), parameter :: omp_sync_hint_none = 0
      integer(4), parameter :: omp_sync_hint_uncontended = 1
      integer(4), parameter :: omp_sync_hint_contended = 2
      integer(4), parameter :: omp_sync_hint_nonspeculative = 4
      integer(4), parameter :: omp_sync_hint_speculative = 8
      integer(4), parameter :: omp_lock_hint_none = 0
      integer(4), parameter :: omp_lock_hint_uncontended = 1
      integer(4), parameter :: omp_lock_hint_contended = 2
      integer(4), parameter :: omp_lock_hint_nonspeculative = 4
      integer(4), parameter :: omp_lock_hint_speculative = 8
      integer(4), parameter :: omp_pause_soft = 1
      integer(4), parameter :: omp_pause_hard = 2

!     Procedures
      interface
        function omp_get_num_threads()
          integer(4) omp_get_num_threads
        end function
        function omp_get_max_threads()
          integer(4) omp_get_max_threads
        end function
        function omp_get_thread_num()
          integer(4) omp_get_thread_num
        end function
        function omp_get_num_procs()
          integer(4) omp_get_num_procs
        end function
        function omp_get_thread_limit()
          integer(4) omp_get_thread_limit
        end function
        function omp_get_max_active_levels()
          integer(4) omp_get_max_active_levels
        end function
        function omp_get_supported_active_levels()
          integer(4) omp_get_supported_active_levels
        end function
        function omp_get_level()
          integer(4) omp_get_level
        end function
        function omp_get_active_level()
          integer(4) omp_get_active_level
        end function
        function omp_get_proc_bind()
          integer(4) omp_get_proc_bind
        end function
        function omp_get_num_places()
          integer(4) omp_get_num_places
        end function
        function omp_get_place_num()
          integer(4) omp_get_place_num
        end function
        function omp_get_partition_num_places()
          integer(4) omp_get_partition_num_places
        end function
        function omp_get_default_device()
          integer(4) omp_get_default_device
        end function
        function omp_get_num_devices()
          integer(4) omp_get_num_devices
        end function
        function omp_get_device_num()
          integer(4) omp_get_device_num
        end function
        function omp_get_initial_device()
          integer(4) omp_get_initial_device
        end function
        function omp_get_num_teams()
          integer(4) omp_get_num_teams
        end function
        function omp_get_team_num()
          integer(4) omp_get_team_num
        end function
        function omp_get_max_teams()
          integer(4) omp_get_max_teams
        end function
        function omp_get_teams_thread_limit()
          integer(4) omp_get_teams_thread_limit
        end function
        function omp_get_max_task_priority()
          integer(4) omp_get_max_task_priority
        end function
        function omp_in_parallel()
          logical(4) omp_in_parallel
        end function
        function omp_in_final()
          logical(4) omp_in_final
        end function
        function omp_get_dynamic()
          logical(4) omp_get_dynamic
        end function
        function omp_get_nested()
          logical(4) omp_get_nested
        end function
        function omp_get_cancellation()
          logical(4) omp_get_cancellation
        end function
        function omp_is_initial_device()
          logical(4) omp_is_initial_device
        end function
        function omp_get_wtime()
          real(8) omp_get_wtime
        end function
        function omp_get_wtick()
          real(8) omp_get_wtick
        end function
        subroutine omp_set_num_threads(num_threads)
          integer(4), intent(in) :: num_threads
        end subroutine
        subroutine omp_set_dynamic(dynamic_threads)
          logical(4), intent(in) :: dynamic_threads
        end subroutine
        subroutine omp_set_nested(nested)
          logical(4), intent(in) :: nested
        end subroutine
        subroutine omp_set_max_active_levels(max_levels)
          integer(4), intent(in) :: max_levels
        end subroutine
        subroutine omp_set_default_device(device_num)
          integer(4), intent(in) :: device_num
        end subroutine
        subroutine omp_set_num_teams(num_teams)
          integer(4), intent(in) :: num_teams
        end subroutine
        subroutine omp_set_teams_thread_limit(thread_limit)
          integer(4), intent(in) :: thread_limit
        end subroutine
        subroutine omp_set_schedule(kind, chunk_size)
          integer(4), intent(in) :: kind
          integer(4), intent(in) :: chunk_size
        end subroutine
        subroutine omp_get_schedule(kind, chunk_size)
          integer(4), intent(out) :: kind
          integer(4), intent(out) :: chunk_size
        end subroutine
        function omp_get_ancestor_thread_num(level)
          integer(4), intent(in) :: level
          integer(4) omp_get_ancestor_thread_num
        end function
        function omp_get_team_size(level)
          integer(4), intent(in) :: level
          integer(4) omp_get_team_size
        end function
        subroutine omp_init_lock(svar)
          integer(8), intent(out) :: svar
        end subroutine
        subroutine omp_init_lock_with_hint(svar, hint)
          integer(8), intent(out) :: svar
          integer(4), intent(in) :: hint
        end subroutine
        subroutine omp_destroy_lock(svar)
          integer(8), intent(inout) :: svar
        end subroutine
        subroutine omp_set_lock(svar)
          integer(8), intent(inout) :: svar
        end subroutine
        subroutine omp_unset_lock(svar)
          integer(8), intent(inout) :: svar
        end subroutine
        function omp_test_lock(svar)
          integer(8), intent(inout) :: svar
          logical(4) omp_test_lock
        end function
        subroutine omp_init_nest_lock(nvar)
          integer(8), intent(out) :: nvar
        end subroutine
        subroutine omp_init_nest_lock_with_hint(nvar, hint)
          integer(8), intent(out) :: nvar
          integer(4), intent(in) :: hint
        end subroutine
        subroutine omp_destroy_nest_lock(nvar)
          integer(8), intent(inout) :: nvar
        end subroutine
        subroutine omp_set_nest_lock(nvar)
          integer(8), intent(inout) :: nvar
        end subroutine
        subroutine omp_unset_nest_lock(nvar)
          integer(8), intent(inout) :: nvar
        end subroutine
        function omp_test_nest_lock(nvar)
          integer(8), intent(inout) :: nvar
          integer(4) omp_test_nest_lock
        end function
      end interface
