! RUN: %run_program -fopenmp
! REQUIRES: libomp
! Directives and clauses that move no data on the host, or only advise, still run what they hold.
program lesser_directives
  use omp_lib
  implicit none
  !$omp requires atomic_default_mem_order(seq_cst)
  integer, target :: list(4)
  integer :: total, i
  logical :: same
  real :: x
  common /pool/ x

  list = 1
  !$omp target data map(tofrom : list, /pool/) use_device_addr(list)
  !$omp target update to(list)
  !$omp target has_device_addr(list)
  list = list + 1
  !$omp end target
  !$omp target update from(list) depend(out : list)
  !$omp end target data
  !$omp target exit data map(release : list)
  if (any(list /= 2)) error stop 1

  total = 0
  same = .true.
  x = 0
  !$omp parallel num_threads(2) proc_bind(spread)
  !$omp scope reduction(+ : total)
  total = total + 1
  !$omp end scope
  !$omp loop bind(parallel) reduction(.eqv. : same)
  do i = 1, 3
    same = same .eqv. .false.
  end do
  !$omp critical (counting) hint(omp_sync_hint_contended)
  list(1) = list(1) + 1
  !$omp end critical (counting)
  !$omp flush (list, /pool/)
  !$omp atomic
  x = x + 1
  !$omp workshare
  block
    list(2:) = 5
  end block
  !$omp end workshare
  !$omp end parallel
  if (same .or. list(1) /= 2 + total .or. x /= total .or. any(list(2:) /= 5)) error stop 2
end program
