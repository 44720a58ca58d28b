! RUN: %check_diagnostics %s -fopenmp
subroutine branches(n)
  !ERROR: a branch cannot enter an OpenMP construct
  go to 10
  outer: do
    !NOTE: the construct starts here
    !$omp parallel
    !NOTE: the label is here
10  continue
    !ERROR: a branch cannot leave an OpenMP construct
    if (n == 1) go to 20
    !ERROR: EXIT cannot leave an OpenMP construct
    if (n == 2) exit outer
    !ERROR: RETURN cannot be inside an OpenMP construct
    if (n == 3) return
    if (n == 4) stop
    !$omp do collapse(2)
    rows: do i = 1, n
      do j = 1, n
        if (i == j) cycle
        !ERROR: CYCLE cannot leave a loop of an OpenMP construct
        if (i > j) cycle rows
        !ERROR: EXIT cannot leave a loop of an OpenMP construct
        exit
      end do
    end do rows
    !$omp end parallel
  end do outer
  !NOTE: the label is here
20 continue
end subroutine

subroutine loops(n)
  !NOTE: the construct starts here
  !$omp do
  !ERROR: a loop of DO must have a variable and limits
  do while (n > 0)
  end do
  !ERROR: SIMD needs 2 nested loops, but has only 1
  !$omp simd collapse(2)
  do i = 1, n
  end do
  !$omp taskloop
  !ERROR: 'x' is not an integer, so it cannot control a loop of TASKLOOP
  do x = 1, 2
  end do
  !ERROR: the value of COLLAPSE must be a constant
  !ERROR: the value of SCHEDULE must be positive
  !$omp do collapse(n) schedule(static, 0)
  do i = 1, n
  end do
  !ERROR: TILE needs 2 perfectly nested loops
  !$omp tile sizes(2, 2)
  do i = 1, n
    do j = 1, i
    end do
  end do
  !$omp do ordered(2)
  do i = 1, n
    do j = 1, n
      !ERROR: SINK needs 2 values
      !$omp ordered depend(sink: i - 1)
      !ERROR: this value of SINK must be 'i', plus or minus a constant
      !$omp ordered depend(sink: j, i)
    end do
  end do
  !ERROR: a loop with an INSCAN reduction needs one SCAN directive
  !$omp simd reduction(inscan, +: n)
  do i = 1, 2
  end do
  !ERROR: a LOOP outside any construct needs BIND
  !$omp loop
  do i = 1, 2
  end do
end subroutine

subroutine nesting
  !NOTE: the outer construct starts here
  !NOTE: the outer construct starts here
  !$omp do
  do i = 1, 2
    !ERROR: BARRIER cannot be inside DO without a PARALLEL in between
    !$omp barrier
    !ERROR: ORDERED must be inside a loop that has the ORDERED clause
    !$omp ordered
    !$omp end ordered
    !$omp parallel
    !$omp barrier
    !ERROR: this CANCEL must be directly inside DO
    !$omp cancel do
    !$omp end parallel
  end do
  !NOTE: the outer construct starts here
  !$omp critical
  !$omp critical (other)
  !ERROR: CRITICAL cannot be inside a CRITICAL construct with the same name
  !$omp critical
  !$omp end critical
  !$omp end critical (other)
  !$omp end critical
  !NOTE: the outer construct starts here
  !$omp simd
  do i = 1, 2
    !ERROR: TASKYIELD cannot be directly inside SIMD
    !$omp taskyield
  end do
  !$omp sections
  !ERROR: SECTIONS with NOWAIT cannot be cancelled
  !$omp cancel sections
  !$omp end sections nowait
  !ERROR: SECTION must be directly inside SECTIONS
  !$omp section
  !$omp workshare
  !ERROR: WORKSHARE can hold only assignments
  call other
  !$omp end workshare
end subroutine

pure subroutine in_pure(a)
  real, intent(inout) :: a(4)
  !$omp simd
  do i = 1, 4
    a(i) = 0
  end do
  !ERROR: BARRIER cannot be in a pure procedure
  !$omp barrier
end subroutine

subroutine atomics(i)
  integer, parameter :: left(2) = [1, 2], right(2) = [3, 3]
  integer :: x, v, a(3)
  !NOTE: 'text' is declared here
  character :: text
  !$omp atomic
  a(i + 1) = max(v, a(i + 1), 2)
  !$omp atomic
  a(left(i)) = a(left(i)) + a(right(i))
  !$omp atomic
  !ERROR: an atomic update must use its variable exactly once
  a(i) = a(i + 1) + 1
  !$omp atomic
  !ERROR: an atomic update needs +, -, *, /
  x = x**2
  !$omp atomic read
  !ERROR: ATOMIC READ must assign a variable
  v = x + 1
  !$omp atomic write
  !ERROR: 'text' is not a numeric or logical scalar
  text = 'a'
  !ERROR: ATOMIC CAPTURE needs one statement that changes a variable, and one that reads it
  !$omp atomic capture
  x = x + 1
  v = i
  !$omp end atomic
end subroutine

subroutine messages(event)
  integer(8) :: event
  !WARNING: Mind the gap
  !$omp error severity(warning) message('Mind the gap')
  !ERROR: TARGET ENTER DATA cannot have the map type FROM
  !$omp target enter data map(from: event)
end subroutine

subroutine ordering(n)
  !ERROR: this ORDERED must be inside a loop whose ORDERED clause has a number
  !$omp ordered depend(source)
  !NOTE: the outer construct starts here
  !$omp do ordered(1)
  do i = 1, n
    !ERROR: a loop with ORDERED cannot be cancelled
    !$omp cancel do
    !ERROR: ORDERED needs DEPEND or DOACROSS, since the ORDERED clause of its loop has a number
    !$omp ordered
    !$omp end ordered
    !ERROR: ORDERED needs either one SOURCE dependence or only SINK dependences
    !$omp ordered depend(in : n)
    !ERROR: an offset in SINK must be a constant
    !$omp ordered depend(sink : i - n)
    !ERROR: only 1 can be subtracted from OMP_CUR_ITERATION
    !$omp ordered doacross(sink : omp_cur_iteration - 2)
  end do
  !NOTE: the outer construct starts here
  !$omp do order(concurrent)
  do i = 1, n
    !ERROR: TASKYIELD cannot be directly inside DO with ORDER(CONCURRENT)
    !$omp taskyield
  end do
  !$omp target
  !ERROR: TEAMS inside TARGET must be all that the TARGET construct holds
  !$omp teams
  !$omp end teams
  n = 0
  !$omp end target
end subroutine

subroutine atomic_forms(i, j, list)
  !NOTE: 'list' is declared here
  integer :: list(2)
  interface assignment(=)
    subroutine from_text(to, from)
      integer, intent(out) :: to
      character(*), intent(in) :: from
    end subroutine
  end interface
  !$omp atomic write
  !ERROR: this statement of ATOMIC must be an intrinsic assignment
  i = 'one'
  !ERROR: ATOMIC READ cannot assign a variable to itself
  !$omp atomic read
  i = i
  !$omp atomic write
  !ERROR: the value of ATOMIC WRITE cannot depend on its variable
  i = i + 1
  !ERROR: ATOMIC READ cannot have RELEASE
  !$omp atomic read release
  j = i
  !ERROR: ATOMIC WRITE cannot have ACQUIRE
  !$omp atomic write acquire
  i = j
  !ERROR: WEAK needs COMPARE
  !$omp atomic weak
  i = i + 1
  !$omp atomic read
  !ERROR: 'list' must be a scalar that does not depend on the atomic variable
  list(i) = i
  !$omp atomic
  !ERROR: an atomic update must use its variable exactly once
  i = i + list(i)
  !ERROR: ATOMIC COMPARE needs an IF with one condition
  !$omp atomic compare
  i = j
  !$omp atomic compare
  !ERROR: this condition must compare the variable that it guards
  if (j == 0) i = 1
  !$omp atomic compare
  !ERROR: this condition must guard one assignment
  if (i == 0) then
    i = 1
    j = 1
  end if
  !$omp atomic compare
  !ERROR: this operand of ATOMIC cannot depend on the atomic variable
  if (i == 0) i = list(i)
end subroutine
