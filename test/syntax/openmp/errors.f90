! RUN: %check_diagnostics %s -fopenmp
subroutine clauses
  !ERROR: expected the name of an OpenMP directive, but found 'paralel'
  !$omp paralel
  !ERROR: expected a clause of TASKWAIT, but found 'privat'
  !$omp taskwait privat(x)
  !ERROR: BARRIER cannot have the clause NOWAIT
  !$omp barrier nowait
  !NOTE: the other clause is here
  !ERROR: this directive already has NUM_THREADS
  !$omp parallel num_threads(1) num_threads(2)
  !$omp end parallel
  !NOTE: the other clause is here
  !ERROR: a directive cannot have both GRAINSIZE and NUM_TASKS
  !$omp taskloop grainsize(1) num_tasks(2)
  do i = 1, 2
  end do
  !ERROR: expected STATIC, DYNAMIC, GUIDED, AUTO or RUNTIME, but found 'fast'
  !$omp do schedule(fast)
  do i = 1, 2
  end do
  !ERROR: an IF clause of TASK cannot apply to PARALLEL
  !$omp task if(parallel: .true.)
  !$omp end task
  !ERROR: this operator cannot identify a reduction
  !$omp parallel reduction(/: x)
  !$omp end parallel
  !ERROR: TARGET UPDATE needs TO or FROM
  !$omp target update
  !$omp parallel do
  do i = 1, 2
  end do
  !ERROR: PARALLEL DO cannot have the clause NOWAIT
  !$omp end parallel do nowait
  !$omp single
  !ERROR: PRIVATE cannot be on an END directive
  !$omp end single private(x)
  !NOTE: the construct starts here
  !$omp critical (a)
  !ERROR: END CRITICAL must repeat the name 'a'
  !$omp end critical
  !ERROR: not yet implemented: the OpenMP directive TASKGRAPH
  !$omp taskgraph
end subroutine

subroutine no_loop
  !ERROR: DO must be followed by a DO loop
  !$omp do
  x = 1
  !$omp end do
end subroutine

subroutine no_end
  !NOTE: the OpenMP construct starts here
  !$omp parallel
  x = 1
!ERROR: expected !$OMP END PARALLEL before END SUBROUTINE
end subroutine

subroutine crossed(c)
  logical c
  !$omp single
  !NOTE: the IF construct starts here
  if (c) then
  !ERROR: expected END IF before !$OMP END SINGLE
  !$omp end single
  end if
end subroutine

subroutine shared_termination
  do 10 i = 1, 2
  !$omp do
  do 10 j = 1, 2
10 continue
  !ERROR: !$OMP END DO has no construct to end
  !$omp end do
end subroutine

module not_executable
  !ERROR: a module cannot have executable statements
  !$omp barrier
end module
