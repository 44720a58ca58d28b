! RUN: %check_diagnostics %s -fopenmp
!NOTE: 'n' is declared here
!NOTE: 'n' is declared here
!NOTE: 'x' is declared here
subroutine values(n, handle, x)
  use omp_lib
  !NOTE: 'event' is declared here
  integer(omp_event_handle_kind) :: event
  integer(omp_allocator_handle_kind) :: handle
  !ERROR: the value of PRIORITY cannot be negative
  !$omp task priority(-1)
  !$omp end task
  !ERROR: the condition of FINAL must be a scalar logical, not INTEGER(4)
  !$omp task final(n)
  !$omp end task
  !ERROR: 'event' is in SHARED, so it cannot be in DETACH
  !$omp task detach(event) shared(event)
  !$omp end task
  !ERROR: this is not a valid synchronization hint
  !$omp critical (named) hint(3)
  !$omp end critical (named)
  !ERROR: the value of HINT must be a constant
  !$omp critical (named) hint(n)
  !$omp end critical (named)
  !ERROR: a CRITICAL construct with a hint needs a name
  !$omp critical hint(omp_sync_hint_contended)
  !$omp end critical
  !ERROR: the lower bound of NUM_TEAMS must be a scalar integer, not REAL(4)
  !$omp teams num_teams(x : 2)
  !$omp end teams
  !ERROR: the value of ALIGN must be a power of two
  !$omp parallel private(n) allocate(align(3) : n)
  !$omp end parallel
  !ERROR: 'n' is not private in this construct, so it cannot be in ALLOCATE
  !$omp parallel allocate(omp_default_mem_alloc : n)
  !$omp end parallel
  !ERROR: Stop here
  !$omp error message('Stop here')
  !ERROR: an ERROR directive was reached
  !$omp error
end subroutine

!NOTE: 'x' is declared here
subroutine loops(n, list, x)
  !NOTE: 'list' is declared here
  real :: list(2)
  !ERROR: SIMDLEN cannot be greater than SAFELEN
  !$omp simd safelen(2) simdlen(4)
  !NOTE: 'i' is declared here
  do i = 1, n
  end do
  !ERROR: the value of ALIGNED must be positive
  !$omp simd aligned(list : 0)
  do i = 1, n
  end do
  !ERROR: the number of ORDERED cannot be less than that of COLLAPSE
  !$omp do collapse(2) ordered(1)
  do i = 1, n
    do j = 1, n
    end do
  end do
  !ERROR: ORDERED cannot have a number on a loop with SIMD or LINEAR
  !$omp do ordered(1) linear(k)
  do i = 1, n
  end do
  !ERROR: a NONMONOTONIC schedule cannot be MONOTONIC or ORDERED too
  !$omp do schedule(nonmonotonic : dynamic) ordered
  do i = 1, n
  end do
  !ERROR: an AUTO or RUNTIME schedule cannot have a chunk size
  !$omp do schedule(auto, 2)
  do i = 1, n
  end do
  !ERROR: only DECLARE SIMD can have the modifiers REF and UVAL
  !$omp do linear(ref(k))
  do i = 1, n
  end do
  !ERROR: the step of LINEAR must be a scalar integer, not REAL(4)
  !$omp do linear(k : val, step(x))
  do i = 1, n
  end do
  !ERROR: 'list' is not a plain numeric or logical scalar
  !$omp do lastprivate(conditional : list)
  do i = 1, n
  end do
  !$omp do firstprivate(i)
  !ERROR: 'i' is the variable of this loop, so it cannot be in FIRSTPRIVATE
  do i = 1, n
  end do
  !ERROR: a LOOP that binds to TEAMS must be directly inside TEAMS
  !$omp parallel loop bind(teams)
  do i = 1, n
  end do
  !$omp loop bind(thread)
  !ERROR: not yet implemented: DO CONCURRENT as the loop of an OpenMP construct
  do concurrent (i = 1:n)
  end do
  !$omp do
  !ERROR: UNROLL needs PARTIAL to leave a loop for the construct around it
  !$omp unroll
  do i = 1, n
  end do
  !ERROR: ORDERED with a number needs loops that are perfectly nested and rectangular
  !$omp do ordered(2)
  do i = 1, n
    do j = 1, i
    end do
  end do
  !ERROR: not yet implemented: LINEAR on loops that are not perfectly nested and rectangular
  !$omp do collapse(2) linear(k)
  do i = 1, n
    do j = 1, i
    end do
  end do
end subroutine

subroutine dependences(sized, n)
  use omp_lib
  !NOTE: 'limit' is declared here
  !NOTE: 'limit' is declared here
  integer, parameter :: limit = 1
  integer(omp_depend_kind) :: object
  !NOTE: 'list' is declared here
  !NOTE: 'sized' is declared here
  real :: sized(*), list(3)
  !NOTE: 'x' is declared here
  common /pool/ x
  !ERROR: DEPEND cannot have a common block
  !$omp task depend(in : /pool/)
  !$omp end task
  !ERROR: 'limit' is not a variable, so it cannot be in DEPEND
  !$omp task depend(in : limit)
  !$omp end task
  !ERROR: 'sized' has an assumed size, so it cannot be in DEPEND
  !$omp task depend(in : sized)
  !$omp end task
  !ERROR: 'list' has a vector subscript, so it cannot be in AFFINITY
  !$omp task affinity(list([1, 2]))
  !$omp end task
  !ERROR: DEPEND needs one type of dependence
  !$omp task depend(in, out : x)
  !$omp end task
  !ERROR: only ORDERED can depend on SOURCE or SINK
  !$omp task depend(sink : n)
  !$omp end task
  !ERROR: a dependence on OMP_ALL_MEMORY must be OUT or INOUT
  !$omp task depend(in : omp_all_memory)
  !$omp end task
  !ERROR: 'x' is not a scalar integer of OMP_DEPEND_KIND, so it cannot be a depend object
  !$omp task depend(depobj : x)
  !$omp end task
  !ERROR: UPDATE needs a type of dependence
  !$omp depobj (object) update(sideways)
  !ERROR: DEPOBJ needs one depend object, and one clause with one item
  !$omp depobj (object) depend(in : x, n)
  !ERROR: TASKWAIT can have NOWAIT only with DEPEND
  !$omp taskwait nowait
  !ERROR: FLUSH cannot have both a memory order and a list
  !$omp flush acquire (x)
  !ERROR: 'limit' is not a variable, so it cannot be in FLUSH
  !$omp flush (/pool/, limit)
end subroutine

subroutine devices
  !NOTE: 'own' is declared here
  integer, save :: own
  !$omp threadprivate(own)
  !ERROR: MAP can have only one map type
  !NOTE: 'x' is declared here
  !$omp target map(to, from : x)
  !$omp end target
  !ERROR: 'x' is in PRIVATE, so it cannot be in MAP
  !$omp target map(x) private(x)
  !$omp end target
  !ERROR: 'own' is threadprivate, so it cannot be in TO
  !$omp target update to(own)
  !ERROR: TARGET EXIT DATA cannot have the map type TO
  !$omp target exit data map(to : x)
  !ERROR: two DEFAULTMAP clauses apply to the same variables
  !$omp target defaultmap(tofrom : scalar) defaultmap(none)
  !$omp end target
end subroutine
