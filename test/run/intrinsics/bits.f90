! RUN: %run_program
! The bit procedures, with shifts and fields as wide as the integer.
program bits
  implicit none
  integer, volatile :: i, zero, full
  integer(1), volatile :: byte
  integer(16), volatile :: wide
  integer :: to(2)

  i = 12; zero = 0; full = 32; byte = -127; wide = 1
  if (iand(i, 6) /= 4 .or. ior(i, 6) /= 14 .or. ieor(i, 6) /= 10 .or. not(i) /= -13) error stop 1
  if (.not. btest(i, 2) .or. btest(i, zero) .or. ibset(i, zero) /= 13 .or. ibclr(i, 3) /= 4) error stop 2
  if (ibits(i, 2, 2) /= 3 .or. ibits(-i, zero, full) /= -i .or. ibits(-i, full, zero) /= 0) error stop 3
  if (ishft(i, 2) /= 48 .or. ishft(-i, -28) /= 15 .or. ishft(i, full) /= 0 .or. ishft(-i, -full) /= 0) error stop 4
  if (shiftl(i, full) /= 0 .or. shiftr(-i, full) /= 0 .or. shifta(-i, full) /= -1 .or. shifta(-i, 2) /= -3) error stop 5
  if (ishftc(byte, 1) /= 3 .or. ishftc(byte, -1) /= -64 .or. ishftc(i, full) /= i .or. ishftc(i, zero) /= i) error stop 6
  if (ishftc(i, 1, 3) /= 9 .or. ishftc(i, -1, 3) /= 10 .or. ishftc(i, -3, 3) /= i) error stop 7
  if (rotate(i, -3) /= ior(ishft(1, 31), 1) .or. rotate(i, 1, 4) /= 9) error stop 8
  if (dshiftl(1, -i, 4) /= 31 .or. dshiftl(i, 5, zero) /= i .or. dshiftl(i, 5, full) /= 5) error stop 9
  if (dshiftr(i, -1, 28) /= 207 .or. dshiftr(i, 5, zero) /= 5 .or. dshiftr(i, 5, full) /= i) error stop 10
  if (leadz(i) /= 28 .or. trailz(i) /= 2 .or. leadz(zero) /= 32 .or. trailz(zero) /= 32) error stop 11
  if (popcnt(byte) /= 2 .or. poppar(i + 1) /= 1 .or. leadz(shiftl(wide, 100)) /= 27) error stop 12
  if (maskr(i) /= 4095 .or. maskr(full) /= -1 .or. maskr(zero) /= 0 .or. maskr(full, 8) /= 2_8**32 - 1) error stop 13
  if (maskl(i) /= -2**20 .or. maskl(full) /= -1 .or. maskl(zero) /= 0) error stop 14
  if (merge_bits(i, 3, 5) /= 6) error stop 15
  if (.not. bgt(-i, i) .or. .not. ble(i, i) .or. blt(byte, 129) .or. .not. bge(129, byte)) error stop 16

  to = [0, -1]
  call mvbits(i, 1, 3, to, 4)
  if (any(to /= [96, -17])) error stop 17
  call mvbits(to(2:1:-1), zero, full, to, zero)
  if (any(to /= [-17, 96])) error stop 18
  call mvbits(i, full, zero, to(1), full)
  if (to(1) /= -17) error stop 19
contains
  integer function rotate(value, shift, size)
    integer, intent(in) :: value, shift
    integer, intent(in), optional :: size
    rotate = ishftc(value, shift, size)
  end function
end program
