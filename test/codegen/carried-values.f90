! RUN: %rflang --target=x86_64-linux-gnu -O2 -march=haswell -c -Rpass=loop-vectorize -o %t.o %s 2>&1 | FileCheck %s
! REQUIRES: x86_64-host

subroutine time_step(n, u, v, c, dt)
  real(8) :: u(n), v(n), c(n), dt
  ! CHECK: :[[@LINE+1]]:3: remark: vectorized loop
  do i = 1, n
    dt = min(dt, 1/u(i), 1/v(i), 1/c(i))
  end do
end

! The element that one iteration loads for the next is used before a condition.
subroutine gradient(n, dx, p, q)
  real(8) :: dx(n + 1), p(n + 1), q(n), slope
  ! CHECK: remark: vectorized loop
  do i = 1, n
    slope = p(i)/dx(i) + p(i + 1)/(dx(i) + dx(i + 1))
    if (slope > 0 .or. dx(i)*p(i) >= 1) then
      q(i) = 0
    else
      q(i) = sqrt(-slope)*dx(i)
    end if
  end do
end
