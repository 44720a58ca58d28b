! RUN: %run_program
! Once the inner loop is written out, the outer one holds a deep nest of conditions that are the same in each iteration.
! LLVM's vectoriser would take hours over it.
subroutine fill(n, x, y)
  integer, intent(in) :: n
  real, intent(in) :: x(9)
  real(8), intent(inout) :: y(n)
  do i = 1, n
    total = 0
    do j = 9, 1, -1
      if (.not. (x(j) /= 0 .and. abs(0.1_8 / x(j)) < 3)) exit
      total = total + tan(real(0.1_8 / x(j)))
    end do
    y(i) = total
  end do
end subroutine

program invariant_conditions
  real, volatile :: x(9) = [1, 1, 1, 1, 1, 1, 0, 1, 1]
  real(8) :: y(20)
  integer, volatile :: n = 20
  call fill(n, x, y)
  if (any(abs(y - 2 * tan(0.1)) > 1e-6)) error stop 1
end program
