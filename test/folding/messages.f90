! RUN: %check_diagnostics %s
module messages
  implicit none
  integer :: i
  integer, parameter :: table(3) = [1, 2, 3], fine = -huge(0) - 1
  character(*), parameter :: word = 'abc'
  !WARNING: addition overflows INTEGER(4)
  integer, parameter :: a = huge(0) + 1
  !WARNING: conversion overflows INTEGER(1)
  integer(1), parameter :: b = 200
  !WARNING: multiplication overflows REAL(4)
  real, parameter :: c(*) = [(huge(0.0) * i, i = 1, 5)]
  !WARNING: real literal overflows REAL(4)
  real, parameter :: d = 1e39
  !WARNING: real literal underflows REAL(8)
  real(8), parameter :: e = 1d-400
  !WARNING: division by zero
  real, parameter :: f = 1.0 / 0.0
  !WARNING: division by zero
  !ERROR: must be a constant expression
  integer, parameter :: g = 1 / 0
  !WARNING: argument 'x' of SQRT is outside the function's domain
  real, parameter :: h = sqrt(-1.0)
  !WARNING: EXP overflows REAL(4)
  real, parameter :: j = exp(100.0)
  !ERROR: integer literal is too large for INTEGER(2)
  integer, parameter :: k = 32768_2
  !ERROR: subscript 4 is outside the bounds 1:3 of dimension 1
  integer, parameter :: l(*) = [(table(i), i = 2, 4)]
  !ERROR: substring 4:4 is outside a string of length 3
  character, parameter :: m(*) = [(word(i:i), i = 3, 4)]
  !ERROR: argument 'shift' of SHIFTL must be from 0 to 32, not 33
  integer, parameter :: n(*) = [(shiftl(1, i), i = 31, 33)]
  !ERROR: argument 'vector' of PACK must have at least the 3 elements that 'mask' selects
  integer, parameter :: o(*) = pack(table, .true., [0])
  !ERROR: a constant may have at most 16777216 elements or characters
  integer, parameter :: p(*) = [(i, i = 1, 2000000000)]
  !ERROR: a constant may have at most 16777216 elements or characters
  character(*), parameter :: q = repeat(word, 2000000000)
end module

module more_messages
  implicit none
  integer :: i, j
  !WARNING: the BOZ literal has more than 8 bits
  integer, parameter :: a = int(z'100', 1)
  !ERROR: a BOZ literal may have at most 128 bits
  integer, parameter :: b = int(z'100000000000000000000000000000000')
  !WARNING: argument 'i' of CHAR is not the code of a character of kind 1
  character, parameter :: d = char(256)
  !WARNING: argument 'x' of ATAN2 must not be zero when 'y' is zero
  real, parameter :: e = atan2(0.0, 0.0)
  !WARNING: argument 's' of NEAREST is zero
  real, parameter :: f = nearest(1.0, 0.0)
  !WARNING: argument 'p' of MOD is zero
  real, parameter :: g = mod(1.0, 0.0)
  !WARNING: is not a number
  real, parameter :: h = (-1.0)**0.5
  !WARNING: zero to a negative power
  !ERROR: must be a constant expression
  integer, parameter :: k = 0**(-1)
  ! These are known only as the implied DO is carried out.
  !ERROR: the step of an implied DO must not be zero
  integer, parameter :: l(*) = [((j, j = 1, 2, i), i = 0, 0)]
  !ERROR: argument 'shape' of RESHAPE must not be negative
  integer, parameter :: m(*) = [(reshape([1], [i]), i = -1, -1)]
  !ERROR: must have at least 2 elements, as there is no padding
  integer, parameter :: n(*) = [(reshape([1], [i]), i = 2, 2)]
  !ERROR: must be a permutation of 1 to 1
  integer, parameter :: o(*) = [(reshape([1], [1], order=[i]), i = 2, 2)]
  !ERROR: must have at least the 2 elements that 'mask' selects
  integer, parameter :: p(*) = unpack([1], [.true., .true.], 0)
  !ERROR: a constant may have at most 16777216 elements or characters
  integer, parameter :: q(100000, 100000) = 0
end module
