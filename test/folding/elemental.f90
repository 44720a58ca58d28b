! RUN: %run_program -I %S/Inputs
program elementals
  implicit none
  integer :: n
  logical, parameter :: checks(*) = [logical :: &
    abs(-3) == 3, abs((3.0, 4.0)) == 5, aimag((1, 2)) == 2, conjg((1, 2)) == (1, -2), dim(5, [3, 7]) == [2, 0], &
    aint(-2.7) == -2, anint(-2.5) == -3, kind(aint(1.0, 8)) == 8, ceiling(-2.5) == -2, floor(-2.5) == -3, &
    nint(0.49999997) == 0, nint(2.5d0) == 3, mod(-7, 3) == -1, modulo(-7, 3) == 2, modulo(7.5, -2.0) == -0.5, &
    max(1, 5, 3) == 5, min(a2=2.0, a1=[1.0, 3.0]) == [1, 2], max('b', 'abc') == 'b', len(max('b', 'abc')) == 3, &
    merge(1, 2, [.true., .false.]) == [1, 2], sign(3, -1) == -3, dprod(0.1, 0.1) == dble(0.1)**2, &
    out_of_range(128, 0_1), .not. out_of_range(127.4, 0_1, .true.), out_of_range(1d300, 0.0), &
    amax0(1, 2) == 2.0, max1(1.5, 2.5) == 2, idnint(2.5d0) == 3, float(2) == 2, sngl(0.1d0) == 0.1, &
    exponent(8.0) == 4, fraction(8.0) == 0.5, scale(1.0, 3) == 8, set_exponent(3.0, 0) == 0.75, &
    nearest(1.0, 1.0) == 1 + epsilon(1.0), spacing(1d0) == epsilon(1d0), spacing(0.0) == tiny(0.0), &
    rrspacing(-3.0) == 0.75 * 2.0**24, &
    btest(5, [0, 1]) .eqv. [.true., .false.], ibset(0_1, 7) == -128, ibclr(7, 1) == 5, ibits(-1, 28, 4) == 15, &
    iand(12, z'a') == 8, ior(12, 10) == 14, ieor(12, 10) == 6, not(0) == -1, merge_bits(13, 18, 22) == 4, &
    ishft(-1_1, -1) == 127, ishft(1, 32) == 0, ishftc(3, 2, 3) == 5, ishftc(1_2, -1) == -32768, &
    shifta(-8, 2) == -2, shiftl(1_16, 100) == 2_16**100, shiftr(-1, 31) == 1, &
    dshiftl(1, 2**30, 2) == 5, dshiftr(1, 16, 3) == 2**29 + 2, maskl(1, 1) == -128, maskr(3) == 7, &
    leadz(1_2) == 15, trailz(0) == 32, popcnt(-1_8) == 64, poppar(7) == 1, bgt(-1, 1), blt(-1_1, 256), bge(z'ff', 255), &
    adjustl('  a ') == 'a', adjustr('a  ') == '  a', len_trim('a b  ') == 3, len(trim('a  ')) == 1, &
    index('abab', 'ab', back=.true.) == 3, index('ab', '') == 1, index('ab', '', .true.) == 3, index('a', 'ab') == 0, &
    scan('fortran', 'tr') == 3, verify('aab', 'a') == 3, verify('aa', 'a', .true.) == 0, repeat('ab', 2) == 'abab', &
    achar(65) == 'A', ichar(char(200)) == 200, ichar(char(9731, 4)) == 9731, lge('b', 'a'), new_line('a') == achar(10), &
    is_iostat_end(-1), .not. is_iostat_eor(0)]
  include 'report.inc'
end program
