! A GPU's kernels need no runtime: they have no barrier, and call nothing outside.
! REQUIRES: x86_64-host, nvptx-registered-target
! DEFINE: %{gpu} = %rflang -fopenmp --offload-arch=sm_80 --offload-device-only -nogpulib %s
! RUN: %{gpu} -S -o - | FileCheck %s --implicit-check-not=.extern --implicit-check-not=bar.sync
! RUN: %if ptxas %{ %{gpu} -c -o kernels.cubin && llvm-nm kernels.cubin | grep __omp_offloading_axpy_ %}
! CHECK: .target sm_80

subroutine axpy(n, a, x, y)
  real(8) :: a, x(n), y(n)
  ! CHECK:     .visible .entry __omp_offloading_axpy__l[[@LINE+6]](
  ! CHECK-DAG: %ctaid.x
  ! CHECK-DAG: %tid.x
  ! CHECK-DAG: ld.global
  ! CHECK-DAG: fma.rn.f64
  ! CHECK:     st.global
  !$omp target teams distribute parallel do
  do i = 1, n
    y(i) = a * x(i) + y(i)
  end do
end subroutine

subroutine add_up(n, x, total)
  real(8) :: x(n), total
  ! CHECK: .visible .entry __omp_offloading_add_up__l[[@LINE+2]](
  ! CHECK: {{atom|red}}.{{.*}}add.f64
  !$omp target teams distribute parallel do reduction(+: total)
  do i = 1, n
    total = total + x(i)
  end do
end subroutine
