! REQUIRES: x86_64-host
! RUN: %check_diagnostics %s %offload -fdo-concurrent-to-openmp=device
subroutine unbounded(a, b, n)
  real :: a(*), b(n)
  !WARNING: this DO CONCURRENT runs on the host, since 'a' has an assumed size
  do concurrent (i = 1:n)
    b(i) = a(i)
  end do
  do concurrent (i = 1:n)
    b(i) = 0
  end do
end subroutine

subroutine carried(b, n)
  real :: b(n)
  x = 0
  !WARNING: on one thread, since an iteration may use the value that another gives 'x'
  do concurrent (i = 1:n)
    b(i) = b(i) + x
    x = b(i)
  end do
end subroutine
