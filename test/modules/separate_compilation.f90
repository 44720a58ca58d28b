! Everything that a user needs of a module survives its module file, private helpers of its interface included.
! RUN: %rflang -c %S/Inputs/library.f90
! RUN: %rflang %s library.o
! RUN: ./a.out
program user
  use library
  implicit none
  type(savings) :: mine
  type(pair(8)) :: wide
  character(40) :: lines(3)
  integer :: counts(2)
  common /counts/ counts

  call mine%deposit(5d0)
  if (mine%balance /= 15 .or. len(padded('abc  ')) /= 7 .or. any(primes /= [2, 3, 5])) error stop 1
  if (kind(wide%values) /= 8 .or. any(wide%values /= [8, 8]) .or. .plus. 1 /= 8) error stop 2
  call apply(set)
  if (tally /= 3 .or. counts(2) /= 3) error stop 3
  call add(1)
  call add_twice(2)
  write (lines, settings)
  total = 0
  read (lines, settings)
  if (total /= 105) error stop 4
contains
  subroutine set(n)
    integer :: n
    n = 3
  end subroutine
end program
