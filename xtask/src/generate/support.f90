! What generated programs share. It is compiled once, at -O0, so no optimiser sees into it.
module support
  implicit none
  private :: sample, sample_vector, sample_matrix, sample_scalar, hash

  integer, parameter :: signed = 1, positive = 2, valid = 3, permutation = 4
  integer, parameter :: gappy_integer = 5, gappy_single = 6, gappy_double = 7
  character(*), parameter :: integers = '(a, *(1x, i0))', reals = '(a, *(1x, es44.35e4))'

  ! Zero, as no compiler can know.
  integer, volatile :: unknown = 0
  ! What `disturb` changes, besides the common block.
  integer, pointer :: remembered(:) => null()

  interface samples
    module procedure sample_scalar, sample_vector, sample_matrix
  end interface
contains
  pure integer(8) function hash(salt, position)
    integer, intent(in) :: salt, position
    integer(8), parameter :: prime = 2147483647
    integer :: round
    hash = salt * 7919_8 + position
    do round = 1, 3
      hash = mod(hash * hash + 48271 * hash + 11, prime)
    end do
  end function

  ! Zero, or of a magnitude from 1/8 to 4. Some are multiples of 1/4, to be equal and to be ties; the others use all bits.
  pure real(8) function sample(contents, salt, position, count)
    integer, intent(in) :: contents, salt, position, count
    real(8), parameter :: gap(gappy_integer:gappy_double) = [2d9, 3d38, 1.7d308]
    integer(8) :: bits
    logical :: is_valid
    bits = hash(salt, position)
    is_valid = mod(hash(0, position), 3_8) /= 0
    sample = 0.125d0 + mod(bits / 64, 3875_8) / 1000d0
    if (mod(bits, 4_8) == 0) sample = (1 + mod(bits / 64, 16_8)) / 4d0
    if (contents == positive) return
    if (btest(bits, 2)) sample = -sample
    if (mod(bits / 8, 4_8) == 0) sample = 0
    select case (contents)
    case (valid)
      sample = merge(1, 0, is_valid)
    case (permutation)
      ! The factor is a prime above every extent.
      sample = 1 + mod(position * 151 + salt, count)
    case (gappy_integer:gappy_double)
      if (.not. is_valid) sample = sign(gap(contents), sample)
    end select
  end function

  pure real(8) function sample_scalar(contents, salt)
    integer, intent(in) :: contents, salt
    sample_scalar = sample(contents, salt, 1, 1)
  end function

  pure function sample_vector(contents, salt, n) result(values)
    integer, intent(in) :: contents, salt, n
    real(8) :: values(n)
    integer :: i
    values = [(sample(contents, salt, i, n), i = 1, n)]
  end function

  pure function sample_matrix(contents, salt, n, m) result(values)
    integer, intent(in) :: contents, salt, n, m
    real(8) :: values(n, m)
    values = reshape(sample_vector(contents, salt, n * m), [n, m])
  end function

  subroutine show_flags(raised)
    logical, intent(in) :: raised(3)
    print '(a, *(1x, a))', 'flags', pack([character(14) :: 'OVERFLOW', 'DIVIDE_BY_ZERO', 'INVALID'], raised)
  end subroutine

  subroutine show(name, values)
    character(*), intent(in) :: name
    integer, intent(in) :: values(..)
    select rank (values)
    rank (0)
      print integers, name, values
    rank (1)
      print integers, name, shape(values), values
    rank (2)
      print integers, name, shape(values), values
    rank (3)
      print integers, name, shape(values), values
    end select
  end subroutine

  subroutine fill(values, count, salt)
    integer, intent(in) :: count, salt
    integer, intent(out) :: values(count)
    integer :: i
    values = [(int(mod(hash(salt, i), 23_8)) - 9, i = 1, count)]
  end subroutine

  elemental real(8) function unseen(x)
    real(8), intent(in) :: x
    unseen = x
  end function

  subroutine disturb
    integer :: pooled(32)
    common /pool/ pooled
    pooled = mod(3 * pooled + 1, 97)
    if (associated(remembered)) remembered = mod(5 * remembered + 2, 97)
  end subroutine
end module
