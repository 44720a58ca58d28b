! RUN: %check_diagnostics %s -fopenmp -fdo-concurrent-to-openmp=host
! A loop that threads could get wrong stays on one, and says so.
subroutine serial(a, n)
  real :: a(n), work(2)
  !WARNING: several iterations may define the same part of 'work', which has no locality
  do concurrent (i = 1:n)
    work = a(i)
    a(i) = sum(work)
  end do
  do concurrent (i = 1:size(a)) local(work)
    work = a(i)
    a(i) = sum(work)
  end do
  !WARNING: its limits may change while it runs
  do concurrent (i = 1:2, j = 1:int(a(1)))
    a(i) = j
  end do
  !WARNING: it has OpenMP directives or threadprivate variables
  do concurrent (i = 1:n)
    !$omp simd
    do j = 1, 2
    end do
  end do
  ! The function would not see a thread's copy.
  !WARNING: several iterations may define the same part of 'x'
  do concurrent (i = 1:n)
    x = i
    a(i) = from_host()
  end do
contains
  pure real function from_host()
    from_host = x
  end function
end subroutine
