! NEWUNIT= gives each number once, takes back those of closed units and failed OPENs, and INQUIRE finds a file's unit.
! RUN: %run_program

program many_units
  implicit none
  integer :: units(400), i, unit, status
  do i = 1, size(units)
    open (newunit=units(i), status='scratch')
  end do
  if (any(units /= [(-9 - i, i = 1, size(units))])) error stop 1
  close (units(300))
  close (units(7))
  open (newunit=unit, file='absent', status='old', iostat=status)
  if (status == 0) error stop 2
  open (newunit=unit, file='data')
  if (unit /= units(7)) error stop 3
  open (newunit=unit, file='data', action='read')
  if (unit /= units(300)) error stop 4
  inquire (file='data', number=unit)
  if (unit /= units(7)) error stop 5
  open (units(7), file='other')
  inquire (file='data', number=unit)
  if (unit /= units(300)) error stop 6
  close (unit)
  inquire (file='data', number=unit)
  if (unit /= -1) error stop 7
end program
