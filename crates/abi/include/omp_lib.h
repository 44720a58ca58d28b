!     The OpenMP API, as LLVM's libomp provides it.
!     These lines are valid in both source forms. A procedure with
!     BIND(C) is one whose Fortran entry point in libomp takes values.

      integer, parameter :: omp_lock_kind = 8
      integer, parameter :: omp_nest_lock_kind = 8
      integer, parameter :: omp_sched_kind = 4
      integer, parameter :: omp_proc_bind_kind = 4
      integer, parameter :: omp_sync_hint_kind = 4
      integer, parameter :: omp_lock_hint_kind = 4
      integer, parameter :: omp_pause_resource_kind = 4
      integer, parameter :: omp_event_handle_kind = 8
      integer, parameter :: omp_depend_kind = 8
      integer, parameter :: omp_interop_kind = 8
      integer, parameter :: omp_interop_fr_kind = 4
      integer, parameter :: omp_allocator_handle_kind = 8
      integer, parameter :: omp_memspace_handle_kind = 8
      integer, parameter :: omp_alloctrait_key_kind = 4
      integer, parameter :: omp_alloctrait_val_kind = 8
      integer, parameter :: omp_control_tool_kind = 4
      integer, parameter :: omp_control_tool_result_kind = 4
      integer, parameter :: omp_integer_kind = 4
      integer, parameter :: omp_logical_kind = 4
      integer, parameter :: openmp_version = 201511
      integer(8), parameter :: omp_interop_none = 0
      integer(4), parameter :: omp_ifr_cuda = 1
      integer(4), parameter :: omp_ifr_cuda_driver = 2
      integer(4), parameter :: omp_ifr_opencl = 3
      integer(4), parameter :: omp_ifr_sycl = 4
      integer(4), parameter :: omp_ifr_hip = 5
      integer(4), parameter :: omp_ifr_level_zero = 6
      integer(4), parameter :: omp_ifr_hsa = 7
      integer(4), parameter :: omp_sched_static = 1
      integer(4), parameter :: omp_sched_dynamic = 2
      integer(4), parameter :: omp_sched_guided = 3
      integer(4), parameter :: omp_sched_auto = 4
      integer(4), parameter :: omp_sched_monotonic = -2147483647_4 - 1_4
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
      integer(4), parameter :: omp_initial_device = -1
      integer(4), parameter :: omp_invalid_device = -2
      integer(4), parameter :: omp_control_tool_start = 1
      integer(4), parameter :: omp_control_tool_pause = 2
      integer(4), parameter :: omp_control_tool_flush = 3
      integer(4), parameter :: omp_control_tool_end = 4
      integer(4), parameter :: omp_control_tool_notool = -2
      integer(4), parameter :: omp_control_tool_nocallback = -1
      integer(4), parameter :: omp_control_tool_success = 0
      integer(4), parameter :: omp_control_tool_ignored = 1
      integer(8), parameter :: omp_null_allocator = 0
      integer(8), parameter :: omp_default_mem_alloc = 1
      integer(8), parameter :: omp_large_cap_mem_alloc = 2
      integer(8), parameter :: omp_const_mem_alloc = 3
      integer(8), parameter :: omp_high_bw_mem_alloc = 4
      integer(8), parameter :: omp_low_lat_mem_alloc = 5
      integer(8), parameter :: omp_cgroup_mem_alloc = 6
      integer(8), parameter :: omp_pteam_mem_alloc = 7
      integer(8), parameter :: omp_thread_mem_alloc = 8
      integer(8), parameter :: omp_default_mem_space = 0
      integer(8), parameter :: omp_large_cap_mem_space = 1
      integer(8), parameter :: omp_const_mem_space = 2
      integer(8), parameter :: omp_high_bw_mem_space = 3
      integer(8), parameter :: omp_low_lat_mem_space = 4
      integer(4), parameter :: omp_atk_sync_hint = 1
      integer(4), parameter :: omp_atk_alignment = 2
      integer(4), parameter :: omp_atk_access = 3
      integer(4), parameter :: omp_atk_pool_size = 4
      integer(4), parameter :: omp_atk_fallback = 5
      integer(4), parameter :: omp_atk_fb_data = 6
      integer(4), parameter :: omp_atk_pinned = 7
      integer(4), parameter :: omp_atk_partition = 8
      integer(8), parameter :: omp_atv_default = -1
      integer(8), parameter :: omp_atv_false = 0
      integer(8), parameter :: omp_atv_true = 1
      integer(8), parameter :: omp_atv_contended = 3
      integer(8), parameter :: omp_atv_uncontended = 4
      integer(8), parameter :: omp_atv_serialized = 5
      integer(8), parameter :: omp_atv_sequential = 5
      integer(8), parameter :: omp_atv_private = 6
      integer(8), parameter :: omp_atv_all = 19
      integer(8), parameter :: omp_atv_thread = 8
      integer(8), parameter :: omp_atv_pteam = 9
      integer(8), parameter :: omp_atv_cgroup = 10
      integer(8), parameter :: omp_atv_default_mem_fb = 11
      integer(8), parameter :: omp_atv_null_fb = 12
      integer(8), parameter :: omp_atv_abort_fb = 13
      integer(8), parameter :: omp_atv_allocator_fb = 14
      integer(8), parameter :: omp_atv_environment = 15
      integer(8), parameter :: omp_atv_nearest = 16
      integer(8), parameter :: omp_atv_blocked = 17
      integer(8), parameter :: omp_atv_interleaved = 18
      type omp_alloctrait
        sequence
        integer(4) key
        integer(8) value
      end type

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
        function omp_in_explicit_task()
          logical(4) omp_in_explicit_task
        end function
        function omp_get_place_num_procs(place_num) bind(c)
          integer(4), value :: place_num
          integer(4) omp_get_place_num_procs
        end function
        subroutine omp_get_place_proc_ids(place_num, ids) bind(c)
          integer(4), value :: place_num
          integer(4), intent(out) :: ids(*)
        end subroutine
        subroutine omp_get_partition_place_nums(place_nums)
          integer(4), intent(out) :: place_nums(*)
        end subroutine
        subroutine omp_set_affinity_format(format)
          character(*), intent(in) :: format
        end subroutine
        function omp_get_affinity_format(buffer)
          character(*), intent(out) :: buffer
          integer(4) omp_get_affinity_format
        end function
        subroutine omp_display_affinity(format)
          character(*), intent(in) :: format
        end subroutine
        function omp_capture_affinity(buffer, format)
          character(*), intent(out) :: buffer
          character(*), intent(in) :: format
          integer(4) omp_capture_affinity
        end function
        subroutine omp_display_env(verbose)
          logical(4), value :: verbose
        end subroutine
        function omp_pause_resource(kind, device_num) bind(c)
          integer(4), value :: kind
          integer(4), value :: device_num
          integer(4) omp_pause_resource
        end function
        function omp_pause_resource_all(kind) bind(c)
          integer(4), value :: kind
          integer(4) omp_pause_resource_all
        end function
        subroutine omp_fulfill_event(event) bind(c)
          integer(8), value :: event
        end subroutine
        function omp_control_tool(command, modifier) bind(c)
          integer(4), value :: command
          integer(4), value :: modifier
          integer(4) omp_control_tool
        end function
        function omp_init_allocator(memspace, ntraits, traits)
          import omp_alloctrait
          integer(8), intent(in) :: memspace
          integer(4), intent(in) :: ntraits
          type(omp_alloctrait), intent(in) :: traits(*)
          integer(8) omp_init_allocator
        end function
        subroutine omp_destroy_allocator(allocator) bind(c)
          integer(8), value :: allocator
        end subroutine
        subroutine omp_set_default_allocator(allocator) bind(c)
          integer(8), value :: allocator
        end subroutine
        function omp_get_default_allocator() bind(c)
          integer(8) omp_get_default_allocator
        end function
        function omp_alloc(size, allocator) bind(c)
          use, intrinsic :: iso_c_binding, only: c_ptr
          integer(8), value :: size
          integer(8), value :: allocator
          type(c_ptr) omp_alloc
        end function
        function omp_aligned_alloc(alignment, size, allocator) bind(c)
          use, intrinsic :: iso_c_binding, only: c_ptr
          integer(8), value :: alignment
          integer(8), value :: size
          integer(8), value :: allocator
          type(c_ptr) omp_aligned_alloc
        end function
        function omp_calloc(nmemb, size, allocator) bind(c)
          use, intrinsic :: iso_c_binding, only: c_ptr
          integer(8), value :: nmemb
          integer(8), value :: size
          integer(8), value :: allocator
          type(c_ptr) omp_calloc
        end function
        function omp_aligned_calloc                                     &
     &      (alignment, nmemb, size, allocator) bind(c)
          use, intrinsic :: iso_c_binding, only: c_ptr
          integer(8), value :: alignment
          integer(8), value :: nmemb
          integer(8), value :: size
          integer(8), value :: allocator
          type(c_ptr) omp_aligned_calloc
        end function
        function omp_realloc(ptr,size,allocator,free_allocator) bind(c)
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: ptr
          integer(8), value :: size
          integer(8), value :: allocator
          integer(8), value :: free_allocator
          type(c_ptr) omp_realloc
        end function
        subroutine omp_free(ptr, allocator) bind(c)
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: ptr
          integer(8), value :: allocator
        end subroutine
        function omp_target_alloc                                       &
     &      (size, device_num)                                          &
     &      bind(c, name='rflang2_omp_target_alloc')
          use, intrinsic :: iso_c_binding, only: c_ptr
          integer(8), value :: size
          integer(4), value :: device_num
          type(c_ptr) omp_target_alloc
        end function
        subroutine omp_target_free                                      &
     &      (device_ptr, device_num)                                    &
     &      bind(c, name='rflang2_omp_target_free')
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: device_ptr
          integer(4), value :: device_num
        end subroutine
        function omp_target_is_present                                  &
     &      (ptr, device_num)                                           &
     &      bind(c, name='rflang2_omp_target_is_present')
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: ptr
          integer(4), value :: device_num
          integer(4) omp_target_is_present
        end function
        function omp_target_is_accessible                               &
     &      (ptr, size, device_num)                                     &
     &      bind(c, name='rflang2_omp_target_is_accessible')
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: ptr
          integer(8), value :: size
          integer(4), value :: device_num
          integer(4) omp_target_is_accessible
        end function
        function omp_get_mapped_ptr                                     &
     &      (ptr, device_num)                                           &
     &      bind(c, name='rflang2_omp_get_mapped_ptr')
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: ptr
          integer(4), value :: device_num
          type(c_ptr) omp_get_mapped_ptr
        end function
        function omp_target_associate_ptr                               &
     &      (host_ptr, device_ptr, size, device_offset, device_num)     &
     &      bind(c, name='rflang2_omp_target_associate_ptr')
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: host_ptr, device_ptr
          integer(8), value :: size, device_offset
          integer(4), value :: device_num
          integer(4) omp_target_associate_ptr
        end function
        function omp_target_disassociate_ptr                            &
     &      (ptr, device_num)                                           &
     &      bind(c, name='rflang2_omp_target_disassociate_ptr')
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: ptr
          integer(4), value :: device_num
          integer(4) omp_target_disassociate_ptr
        end function
        function omp_target_memcpy                                      &
     &      (dst, src, length, dst_offset, src_offset, dst_device_num,  &
     &      src_device_num)                                             &
     &      bind(c, name='rflang2_omp_target_memcpy')
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: dst, src
          integer(8), value :: length, dst_offset, src_offset
          integer(4), value :: dst_device_num, src_device_num
          integer(4) omp_target_memcpy
        end function
        function omp_target_memcpy_async                                &
     &      (dst, src, length, dst_offset, src_offset, dst_device_num,  &
     &      src_device_num, depobj_count, depobj_list)                  &
     &      bind(c, name='rflang2_omp_target_memcpy_async')
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: dst, src
          integer(8), value :: length, dst_offset, src_offset
          integer(4), value :: dst_device_num, src_device_num
          integer(4), value :: depobj_count
          integer(8), optional :: depobj_list(*)
          integer(4) omp_target_memcpy_async
        end function
        function omp_target_memcpy_rect                                 &
     &      (dst, src, element_size, num_dims, volume, dst_offsets,     &
     &      src_offsets, dst_dimensions, src_dimensions,                &
     &      dst_device_num, src_device_num)                             &
     &      bind(c, name='rflang2_omp_target_memcpy_rect')
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: dst, src
          integer(8), value :: element_size
          integer(4), value :: num_dims
          integer(8), intent(in) :: volume(*)
          integer(8), intent(in) :: dst_offsets(*), src_offsets(*)
          integer(8), intent(in) :: dst_dimensions(*)
          integer(8), intent(in) :: src_dimensions(*)
          integer(4), value :: dst_device_num, src_device_num
          integer(4) omp_target_memcpy_rect
        end function
        function omp_target_memcpy_rect_async                           &
     &      (dst, src, element_size, num_dims, volume, dst_offsets,     &
     &      src_offsets, dst_dimensions, src_dimensions,                &
     &      dst_device_num, src_device_num, depobj_count, depobj_list)  &
     &      bind(c, name='rflang2_omp_target_memcpy_rect_async')
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: dst, src
          integer(8), value :: element_size
          integer(4), value :: num_dims
          integer(8), intent(in) :: volume(*)
          integer(8), intent(in) :: dst_offsets(*), src_offsets(*)
          integer(8), intent(in) :: dst_dimensions(*)
          integer(8), intent(in) :: src_dimensions(*)
          integer(4), value :: dst_device_num, src_device_num
          integer(4), value :: depobj_count
          integer(8), optional :: depobj_list(*)
          integer(4) omp_target_memcpy_rect_async
        end function
      end interface
