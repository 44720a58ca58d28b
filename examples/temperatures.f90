! Writes a netCDF file through the library that the system has installed.
program temperatures
  use netcdf
  implicit none
  real :: kelvin(36, 18)
  integer :: file, longitude, latitude, variable, i, j

  do concurrent (i = 1:36, j = 1:18)
    kelvin(i, j) = 250 + 50*sin(3.14159*(j - 0.5)/18)
  end do

  call check(nf90_create('temperatures.nc', nf90_clobber, file))
  call check(nf90_def_dim(file, 'longitude', 36, longitude))
  call check(nf90_def_dim(file, 'latitude', 18, latitude))
  call check(nf90_def_var(file, 'temperature', nf90_float, [longitude, latitude], variable))
  call check(nf90_put_att(file, variable, 'units', 'K'))
  call check(nf90_enddef(file))
  call check(nf90_put_var(file, variable, kelvin))
  call check(nf90_close(file))
  print '(a)', 'Wrote temperatures.nc'
contains
  subroutine check(status)
    integer, intent(in) :: status
    if (status /= nf90_noerr) error stop trim(nf90_strerror(status))
  end subroutine
end program
