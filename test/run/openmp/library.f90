! REQUIRES: libomp
! RUN: %run_program -fopenmp
! RUN: %run_program -fopenmp -fdefault-integer-8
! The declarations of omp_lib agree with how libomp takes its arguments.
program library
  use, intrinsic :: iso_c_binding
  use omp_lib
  implicit none
  integer(omp_allocator_handle_kind) :: allocator
  integer(omp_sched_kind) :: schedule
  integer(omp_integer_kind) :: chunk, ids(1024)
  integer(omp_nest_lock_kind) :: lock
  type(c_ptr) :: memory
  integer(4), pointer :: values(:)
  character(20) :: text

  call omp_set_dynamic(.false.)
  call omp_set_num_threads(3)
  call omp_set_max_active_levels(2)
  if (omp_get_dynamic() .or. omp_get_max_threads() /= 3 .or. omp_get_max_active_levels() /= 2) error stop 1
  call omp_set_schedule(omp_sched_guided, 7_omp_integer_kind)
  call omp_get_schedule(schedule, chunk)
  if (schedule /= omp_sched_guided .or. chunk /= 7) error stop 2

  call omp_set_affinity_format('%n of %N')
  if (omp_get_affinity_format(text) /= 8 .or. text /= '%n of %N') error stop 3
  call omp_init_nest_lock_with_hint(lock, omp_sync_hint_contended)
  !$omp parallel private(text)
  if (omp_get_team_size(1) /= 3 .or. omp_get_ancestor_thread_num(1) /= omp_get_thread_num()) error stop 4
  if (omp_capture_affinity(text, 'at %L, %N') /= 7 .or. text /= 'at 1, 3' .or. omp_in_explicit_task()) error stop 5
  call omp_set_nest_lock(lock)
  if (omp_test_nest_lock(lock) /= 2) error stop 6
  call omp_unset_nest_lock(lock)
  call omp_unset_nest_lock(lock)
  !$omp end parallel
  call omp_destroy_nest_lock(lock)

  if (omp_get_place_num_procs(-1_omp_integer_kind) /= 0) error stop 7
  if (omp_get_num_places() > 0) then
    ids = -1
    call omp_get_place_proc_ids(0_omp_integer_kind, ids)
    if (count(ids >= 0) /= omp_get_place_num_procs(0_omp_integer_kind)) error stop 8
  end if

  allocator = omp_init_allocator(omp_default_mem_space, 1_omp_integer_kind, [omp_alloctrait(omp_atk_alignment, 4096)])
  call omp_set_default_allocator(allocator)
  if (omp_get_default_allocator() /= allocator) error stop 9
  memory = omp_calloc(5_c_size_t, 4_c_size_t, omp_null_allocator)
  call c_f_pointer(memory, values, [5])
  if (mod(transfer(memory, 0_c_intptr_t), 4096_c_intptr_t) /= 0 .or. any(values /= 0)) error stop 10
  call omp_free(memory, allocator)
  call omp_set_default_allocator(omp_default_mem_alloc)
  call omp_destroy_allocator(allocator)
  if (omp_pause_resource_all(omp_pause_soft) /= 0) error stop 11
end program
