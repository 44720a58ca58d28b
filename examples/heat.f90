! Heat spreading through a plate with one hot edge, solved with array sections.
module plate
  use, intrinsic :: iso_fortran_env, only: real64
  implicit none
  private
  public :: relax

contains

  ! Jacobi's iteration on the interior, until no point changes by more than the tolerance.
  subroutine relax(t, tolerance, sweeps)
    real(real64), intent(inout) :: t(:, :)
    real(real64), intent(in) :: tolerance
    integer, intent(out) :: sweeps
    real(real64), allocatable :: next(:, :)
    real(real64) :: change

    associate (m => size(t, 1), n => size(t, 2))
      do sweeps = 1, 100000
        next = (t(:m - 2, 2:n - 1) + t(3:, 2:n - 1) + t(2:m - 1, :n - 2) + t(2:m - 1, 3:))/4
        change = maxval(abs(next - t(2:m - 1, 2:n - 1)))
        t(2:m - 1, 2:n - 1) = next
        if (change < tolerance) exit
      end do
    end associate
  end subroutine
end module

program heat
  use, intrinsic :: iso_fortran_env, only: real64
  use plate, only: relax
  implicit none
  real(real64) :: t(65, 65)
  integer :: row, sweeps

  t = 0
  t(1, :) = 100
  call relax(t, 1e-7_real64, sweeps)
  print '(a,i0,a)', 'Steady after ', sweeps, ' sweeps:'
  do row = 1, 65, 8
    print '(*(f7.1))', t(row, 9:57:8)
  end do
  ! By symmetry, the centre has the mean of the four edges.
  print '(a,f0.2)', 'Centre: ', t(33, 33)
end program
