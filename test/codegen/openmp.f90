! Constructs come out in the omp dialect, and a strip of a loop is vectorised.
! RUN: %rflang_fc1 -fopenmp -emit-mlir %s -o - | FileCheck %s
! RUN: %if x86-registered-target %{ %rflang --target=x86_64-linux-gnu -fopenmp -O2 -S -emit-llvm %s -o - | FileCheck --check-prefix=FAST %s %}
! RUN: %rflang -fopenmp -g -c %s && %rflang -fopenmp -g -O2 -c %s

! CHECK-DAG: omp.parallel num_threads(
! CHECK-DAG: omp.wsloop nowait schedule(dynamic = %{{.*}}) {
! CHECK-DAG: omp.loop_nest
! CHECK-DAG: omp.critical(@critical..reduction)
! CHECK-DAG: omp.task depend(taskdependout ->
! CHECK-DAG: llvm.mlir.global internal thread_local
! FAST-DAG: fmul {{.*}}<{{[24]}} x double>
! FAST-DAG: fadd reassoc {{.*}}<{{[24]}} x double>
subroutine scale(x, n, factor, total)
  integer :: n, i
  real(8) :: x(n), factor, total
  integer, save :: calls
  !$omp threadprivate(calls)
  !$omp parallel num_threads(2)
  !$omp do schedule(dynamic, 1000)
  do i = 1, n
    x(i) = factor * x(i)
  end do
  !$omp do simd reduction(+: total)
  do i = 1, n
    total = total + x(i)
  end do
  !$omp task depend(out: total)
  calls = calls + 1
  !$omp end task
  !$omp end parallel
end subroutine
