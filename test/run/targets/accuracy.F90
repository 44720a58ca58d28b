! The elementary functions of each kind agree with those of real(16), whatever the target's C library is like.
! RUN: %run_program -DK=4
! RUN: %run_program -DK=8
! RUN: %if x86_64-target %{ %run_program -DK=10 %}
#define OF_REAL(F) call compare(cmplx(F(real(x, 16)), kind=16), cmplx(F(x), kind=16), __LINE__)
#define OF_COMPLEX(F) call compare(F(cmplx(z, kind=16)), cmplx(F(z), kind=16), __LINE__)
program accuracy
  use ieee_arithmetic
  implicit none
  real(K), volatile :: x, y
  complex(K), volatile :: z
  integer :: i
  do i = -60, 60
    x = sign(1.61_K**i, (-1.0_K)**i)
    y = 0.37_K*x
    z = cmplx(x, y, K)
    OF_REAL(sin)
    OF_REAL(cos)
    OF_REAL(tan)
    OF_REAL(erfc)
    OF_REAL(anint)
    OF_REAL(ieee_rint)
    OF_COMPLEX(sqrt)
    OF_COMPLEX(log)
    OF_COMPLEX(tan)
    OF_COMPLEX(tanh)
    OF_COMPLEX(asin)
    OF_COMPLEX(acos)
    OF_COMPLEX(atan)
    OF_COMPLEX(asinh)
    OF_COMPLEX(acosh)
    OF_COMPLEX(atanh)
    x = 1 + 0.8_K**abs(i)
    OF_REAL(log_gamma)
    OF_REAL(acosh)
    OF_REAL(gamma)
    z = cmplx(i/7.0_K, y, K)
    OF_COMPLEX(exp)
    OF_COMPLEX(sinh)
    OF_COMPLEX(cosh)
    z = cmplx(cos(y), sin(y), K)
    OF_COMPLEX(log)
  end do
  x = 1.0001_K
  y = 10000
  call compare(cmplx(real(x, 16)**real(y, 16), kind=16), cmplx(x**y, kind=16), __LINE__)
  z = cmplx(huge(x), huge(x), K)/1.01_K
  if (.not. ieee_is_finite(real(sqrt(z)))) error stop 3
  x = 3e9
  if (gamma(x) <= huge(x)) error stop 4
  call check_environment
  x = 1 + epsilon(x)
  y = -(1 + 2*epsilon(x))
  if (ieee_fma(x, x, y) /= epsilon(x)**2) error stop 1
contains
  subroutine check_environment
    real(16), volatile :: two
    type(ieee_round_type) :: mode
    logical :: has_signaled
    two = 2
    if (sqrt(two) /= sqrt(2.0_16) .or. sqrt(tiny(two)/two**9) /= sqrt(tiny(two)/512)) error stop 5
    two = ieee_fma(two/3, two/7, two)
    call ieee_get_rounding_mode(mode)
    if (mode /= ieee_nearest) error stop 6
    call ieee_set_rounding_mode(ieee_up)
    z = 1
    z = sin(z) + tan(z)
    call ieee_get_rounding_mode(mode)
    if (mode /= ieee_up) error stop 7
    call ieee_set_rounding_mode(ieee_nearest)
    x = 0
    x = log(x)
    call ieee_get_flag(ieee_divide_by_zero, has_signaled)
    if (.not. has_signaled) error stop 8
  end subroutine

  subroutine compare(exact, found, line)
    complex(16), intent(in) :: exact, found
    integer, intent(in) :: line
    if (abs(found - exact) <= 8*epsilon(x)*abs(exact) + tiny(x)) return
    print *, line, x, exact, found
    error stop 2
  end subroutine
end program
