! A program from before Fortran 2023 may have external subroutines named SPLIT and TOKENIZE.
! RUN: %run_program
program own_split
  call split(2.5, whole, part)
  if (whole /= 2 .or. part /= 0.5) error stop 1
  call tokenize('a b', n)
  if (n /= 2) error stop 2
end program

subroutine split(x, whole, part)
  whole = aint(x)
  part = x - whole
end subroutine

subroutine tokenize(line, n)
  character(*) :: line
  n = index(line, ' ')
end subroutine
