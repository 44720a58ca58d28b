subroutine evaluate(operation, n, x, y, z)
  integer :: operation, n
  real(KIND) :: x(n), y(n), z(n)
  select case (operation)
  case (1)
    z = exp(x)
  case (2)
    z = log(x)
  case (3)
    z = sin(x)
  case (4)
    z = cos(x)
  case (5)
    z = tan(x)
  case (6)
    z = x**y
  end select
end subroutine

subroutine widened_exponential(x, y)
  real :: x(4), y(4)
  y = exp(dble(x))
end subroutine
