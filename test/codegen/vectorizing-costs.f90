! REQUIRES: x86-registered-target
! RUN: %rflang --target=x86_64-linux-gnu -O2 -march=haswell -c -Rpass=loop-vectorize %s 2>&1 \
! RUN:   | FileCheck %s --implicit-check-not=vectorized

! Complex values that must be gathered are faster one in each register.
subroutine butterflies(n, stride, z, w, inverse)
  integer :: stride
  complex(8) :: z(n), w(stride, n), factor
  logical, value :: inverse
  do i = 1, n
    z(i) = z(i) + w(1, i)
  end do
  do i = 1, n
    factor = w(1, i)
    if (inverse) factor = conjg(factor)
    z(i) = z(i) * factor
  end do
end subroutine

subroutine products(n, z, w)
  complex(8) :: z(n), w(n)
  ! CHECK: costs.f90:[[@LINE+1]]:{{.*}}vectorized
  z = z * w * w + w
end subroutine

! In a main program, what counts is how long a loop runs, and not how many there are.
program costs
  real :: few(1000), many(10**7)
  read *, few, many
  few = few * few
  call use(few, many)
  few = few + 1
  call use(few, many)
  few = few * 3
  call use(few, many)
  ! CHECK: costs.f90:[[@LINE+1]]:{{.*}}vectorized
  many = many * many
  call use(few, many)
end program
