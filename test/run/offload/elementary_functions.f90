! REQUIRES: libomptarget
! RUN: %rflang %offload -O0 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: %rflang %offload -O2 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! The host runs the same procedures, which gives the expected values.
module functions
  implicit none
contains
  function of_real(x) result(y)
    real(8), intent(in) :: x
    real(8) :: y(28)
    y = [real(8) :: sqrt(x), exp(x), log(x), log10(x), sin(x), cos(x), tan(x), asin(x), acos(x), atan(x), &
         atan2(x, 1 - x), sinh(x), cosh(x), tanh(x), asinh(x), erf(x), erfc(x), gamma(x), log_gamma(x), hypot(x, 2 * x), &
         x**x, x**nint(10 * x), modulo(-7 * x, 0.3d0), floor(9 * x), fraction(x), exponent(x), sind(x), bessel_j0(x)]
  end function

  function of_single(x) result(y)
    real, intent(in) :: x
    real :: y(6)
    y = [sqrt(x), exp(x), log(x), sin(x), atan(x), x**x]
  end function

  function of_complex(z) result(w)
    complex(8), intent(in) :: z
    complex(8) :: w(13)
    w = [complex(8) :: sqrt(z), exp(z), log(z), sin(z), cos(z), tan(z), sinh(z), cosh(z), tanh(z), z**z, z**3, 1 / z, abs(z)]
  end function
end module

program main
  use functions
  implicit none
  real(8) :: x(4) = [0.11d0, 0.37d0, 0.62d0, 0.93d0], reals(28, 4)
  complex(8) :: z(4) = [(0.5d0, 1.25d0), (-2d0, 0.1d0), (-0.3d0, -0.7d0), (3d0, -2d0)], complexes(13, 4)
  real :: singles(6, 4)
  integer :: i
  !$omp target teams distribute parallel do
  do i = 1, 4
    reals(:, i) = of_real(x(i))
    singles(:, i) = of_single(real(x(i)))
    complexes(:, i) = of_complex(z(i))
  end do
  do i = 1, 4
    if (.not. all(abs(reals(:, i) - of_real(x(i))) <= 1d-13 * abs(reals(:, i)))) error stop 1
    if (.not. all(abs(singles(:, i) - of_single(real(x(i)))) <= 1e-5 * abs(singles(:, i)))) error stop 2
    if (.not. all(abs(complexes(:, i) - of_complex(z(i))) <= 1d-13 * abs(complexes(:, i)))) error stop 3
  end do
end program
