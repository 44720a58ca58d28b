! Draws the Mandelbrot set, with an elemental function applied to a whole row of points.
program mandelbrot
  implicit none
  integer, parameter :: width = 72, height = 23
  character(*), parameter :: shades = ' .:-=+*#%@'
  real :: x(width), y
  integer :: i, row, level(width)

  x = [(-2.1 + 2.8*(i - 1)/(width - 1), i = 1, width)]
  do row = 1, height
    y = 1.1 - 2.2*(row - 1)/(height - 1)
    level = shade(cmplx(x, y))
    print '(*(a))', (shades(level(i):level(i)), i = 1, width)
  end do

contains

  elemental integer function shade(c)
    complex, intent(in) :: c
    complex :: z
    integer :: step

    z = 0
    do step = 1, 3*len(shades) - 3
      z = z**2 + c
      if (abs(z) > 2) exit
    end do
    shade = (step + 2)/3
  end function
end program
