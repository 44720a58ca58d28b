! UNSIGNED: each operation gives the same when it is folded and when it runs.
! RUN: %run_program -funsigned -fcheck=all
module counters
  use iso_fortran_env, only: uint8, uint64
  use iso_c_binding
  implicit none
  unsigned, parameter :: big = 4000000000u
  unsigned(uint8), parameter :: bytes(4) = [200u_1, 7u_1, 255u_1, 128u_1]
  type :: state
    unsigned(uint64) :: seed = 18446744073709551557u_8
    type(unsigned(kind=c_unsigned_short)) :: tag = z'fffe'
  end type
  interface twice
    module procedure twice_signed, twice_unsigned
  end interface
contains
  integer function twice_signed(i)
    integer, intent(in) :: i
    twice_signed = 2*i
  end function
  elemental unsigned function twice_unsigned(u)
    unsigned, value :: u
    twice_unsigned = 2u*u
  end function
end module

program modular
  use counters
  implicit none
  unsigned, volatile :: u = big, three = 3u
  unsigned(1), volatile :: b(4) = bytes
  unsigned(8), volatile :: w = huge(0u_8)
  unsigned(16), volatile :: h = huge(0u_16) - 5u
  integer, volatile :: minus = -1, digits_wanted = 19
  real(8), volatile :: x = 1.5d19
  real(16), volatile :: q = 3*2.0_16**126
  type(state) :: s
  class(*), allocatable :: anything
  character(60) :: line
  unsigned :: drawn(64), total
  integer :: status, i
  namelist /group/ total

  if (any([u + u, big + big] /= 3705032704u)) error stop 1
  if (any([three - u, 3u - big] /= 294967299u) .or. any([-u, -big] /= 294967296u)) error stop 2
  if (any([u*three, big*3u] /= 3410065408u) .or. any([u/three, big/3u] /= 1333333333u)) error stop 3
  if (any([three**u, 3u**big] /= three**(u/2u)*three**(u/2u)) .or. any([three**21u, 3u**21u] /= 1870418611u)) error stop 4
  if (any([mod(u, 7u), modulo(u, 7u), mod(big, 7u), modulo(big, 7u)] /= 3u)) error stop 5
  if (.not. all([u > three, u >= three, three < u, three <= u, big > 3u, b(1) < 201u_8])) error stop 6
  if (any([max(three, u), max(3u, big)] /= big) .or. any([min(u, three), min(big, 3u)] /= 3u)) error stop 7
  if (any([twice(u), twice(big)] /= 3705032704u) .or. twice(minus) /= -2) error stop 8

  if (any([int(u, 8), int(big, 8)] /= 4000000000_8) .or. any([int(u), int(big)] /= -294967296)) error stop 11
  if (any([uint(minus), uint(-1), unsigned(minus)] /= huge(u)) .or. any([uint(minus, 8), uint(-1, 8)] /= w)) error stop 12
  if (any([real(w, 8), real(huge(w), 8)] /= 2d0**64) .or. any([dble(u), dble(big)] /= 4d9)) error stop 13
  if (any([real(h, 16), real(huge(h) - 5u, 16)] /= 2.0_16**128)) error stop 14
  if (any([uint(x, 8), uint(1.5d19, 8), uint(cmplx(x, 1, 8), 8)] /= 15000000000000000000u_8)) error stop 15
  if (any([uint(q, 16), uint(3*2.0_16**126, 16)] /= shiftl(3u_16, 126))) error stop 16
  if (any([cmplx(u, three), cmplx(big, 3u)] /= (4e9, 3.0))) error stop 17
  if (any([transfer(u, 0), transfer(big, 0)] /= -294967296) .or. transfer(-1_2, 0u_2) /= 65535u) error stop 18

  if (any([maxval(b), maxval(bytes)] /= 255u) .or. any([minval(b), minval(bytes)] /= 7u)) error stop 21
  if (any([maxval(b(:0)), maxval(bytes(:0))] /= 0u) .or. any([minval(b(:0)), minval(bytes(:0))] /= 255u)) error stop 22
  if (any([maxloc(b), maxloc(bytes), findloc(b, 255u), findloc(bytes, 255u)] /= 3) .or. minloc(b, 1) /= 2) error stop 23
  if (any([sum(b), sum(bytes)] /= 78u) .or. any([product(b(:2)), product(bytes(:2))] /= 120u)) error stop 24
  if (any([dot_product(b, [1u, 1u, 1u, 1u]), dot_product(bytes, [1u, 1u, 1u, 1u])] /= 590u)) error stop 25
  if (any(matmul(reshape(b, [2, 2]), [1u, 2u]) /= [710u, 263u])) error stop 26
  if (any([iall(b(::2)), iall(bytes(::2))] /= 200u) .or. any(eoshift(b, 3) /= [128u, 0u, 0u, 0u])) error stop 27

  if (any([shifta(b(4), 1), shifta(128u_1, 1)] /= 192u) .or. any([shiftr(b(4), 1), shiftr(128u_1, 1)] /= 64u)) error stop 31
  if (any([not(b(2)), not(7u_1)] /= 248u) .or. any([iand(u, z'ff00'), iand(big, z'ff00')] /= 10240u)) error stop 32
  if (any([umaskl(int(three)), umaskl(3)] /= 3758096384u) .or. umaskr(3, 1) /= 7u) error stop 33
  if (any([leadz(three), popcnt(huge(u)) - 2, digits(u) - 2] /= 30) .or. bit_size(h) /= 128) error stop 34
  if (any([selected_unsigned_kind(digits_wanted), selected_unsigned_kind(19)] /= 8) .or. range(w) /= 19) error stop 35

  if (.not. all([out_of_range(u, 0), out_of_range(big, 0), out_of_range(minus, w), out_of_range(-1, w)])) error stop 41
  if (.not. all([out_of_range(x, u), out_of_range(-x, w), out_of_range(h, 0.0), out_of_range(huge(h), 0.0)])) error stop 42
  if (any([out_of_range(u, 0_8), out_of_range(x, w), out_of_range(real(x), h), out_of_range(w, 0.0)])) error stop 43

  select case (u)
  case (:2147483648u)
    error stop 51
  case (2147483649u:big)
  case default
    error stop 52
  end select
  allocate (anything, source=u)
  select type (anything)
  type is (unsigned)
    if (anything /= big) error stop 53
  class default
    error stop 54
  end select

  write (line, '(i0, 1x, g0, 1x, z0)') s%seed, s%tag, u
  if (line /= '18446744073709551557 65534 EE6B2800') error stop 61
  write (line, *) b(2), h
  if (line /= '    7  340282366920938463463374607431768211450') error stop 62
  h = 0u
  read (line, *) b(1), h
  if (b(1) /= 7u .or. h /= huge(h) - 5u) error stop 63
  line = '256 -1'
  read (line, '(i3)', iostat=status) b(1)
  if (status == 0) error stop 64
  read (line, '(t5, i2)', iostat=status) b(1)
  if (status /= 0 .or. b(1) /= 255u) error stop 65
  line = '&group total=4294967295 /'
  read (line, group)
  if (total /= huge(total)) error stop 66

  call random_number(drawn)
  if (iany(drawn) /= huge(u) .or. iall(drawn) /= 0u) error stop 71
  total = 0u
  do concurrent(i=1:size(drawn)) reduce(max:total)
    total = max(total, drawn(i))
  end do
  if (total /= maxval(drawn)) error stop 72
end program
