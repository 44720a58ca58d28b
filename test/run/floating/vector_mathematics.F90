! RUN: %run_program %S/Inputs/vector_mathematics.F90 -DKIND=4
! RUN: %run_program %S/Inputs/vector_mathematics.F90 -DKIND=8 %if !emulated %{ -fveclib=libmvec %}
! In every rounding mode, a whole array gives what its elements give one at a time, and signals no more than they do.
program vector_mathematics
  use, intrinsic :: ieee_arithmetic
  implicit none
  integer, parameter :: n = 32
  type(ieee_round_type), parameter :: directions(4) = [ieee_nearest, ieee_up, ieee_down, ieee_to_zero]
  real(KIND), parameter :: one = 1
  real(KIND), allocatable :: values(:)
  real :: mixed(4)
  integer :: direction, operation, i, j

  values = [real(KIND) :: 0, 0.3, 1, 1.5, 2, 3, 9.5, 80, 100, 700, 720, 1e5, 1e8, 1e-12, 1e-30]
  values = [values, tiny(one), huge(one), nearest(0 * one, one), ieee_value(one, ieee_positive_inf)]
  values = [values, -values, ieee_value(one, ieee_quiet_nan)]
  do direction = 1, size(directions)
    call ieee_set_rounding_mode(directions(direction))
    do i = 1, size(values)
      do operation = 1, 5
        call compare(operation, values(i), one)
      end do
      do j = 1, size(values)
        call compare(6, values(i), values(j))
      end do
    end do
  end do
  call ieee_set_rounding_mode(ieee_nearest)

  call widened_exponential([0.0, 1.0, 2.0, 3.0], mixed)
  if (any(abs(mixed / exp([0.0, 1.0, 2.0, 3.0]) - 1) > 1e-6)) error stop 'in double precision'
contains
  subroutine compare(operation, x, y)
    integer, intent(in) :: operation
    real(KIND), intent(in) :: x, y
    real(KIND) :: xs(n), ys(n), together(n), alone(n)
    logical :: raised_together(3), raised_alone(3)
    integer :: i
    xs = [(merge(x, one + 0.125 * i, mod(i, 5) == 0), i = 1, n)]
    ys = [(merge(y, one / 4, mod(i, 5) == 0), i = 1, n)]
    call ieee_set_flag(ieee_all, .false.)
    do i = 1, n
      call evaluate(operation, 1, xs(i:), ys(i:), alone(i:))
    end do
    call ieee_get_flag(ieee_usual, raised_alone)
    call ieee_set_flag(ieee_all, .false.)
    call evaluate(operation, n, xs, ys, together)
    call ieee_get_flag(ieee_usual, raised_together)
    if (any(raised_together .and. .not. raised_alone) .or. .not. all(is_close(together, alone))) then
      print *, operation, x, y, raised_together, raised_alone, together(5), alone(5)
      error stop
    end if
  end subroutine

  elemental logical function is_close(x, y)
    real(KIND), intent(in) :: x, y
    is_close = x == y .or. (ieee_is_nan(x) .and. ieee_is_nan(y)) .or. abs(x - y) <= 4 * spacing(y)
  end function
end program
