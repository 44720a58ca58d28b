! RUN: %run_program
! RUN: %run_images
program collectives
  implicit none
  type matrix
    integer :: cells(2, 2)
  end type
  type record
    real, allocatable :: values(:)
    class(*), allocatable :: anything
  end type
  integer :: me, n, i, status, seed(8), other(8)
  me = this_image(); n = num_images()
  call arithmetic
  call long_data
  call structures
  call co_sum(i, result_image=n + 1, stat=status)
  if (status == 0) error stop 1
  do i = 0, 3
    call random_init(repeatable=btest(i, 0), image_distinct=btest(i, 1))
    call random_seed(get=seed)
    other = seed
    call co_broadcast(other, 1)
    if (me > 1 .and. (any(other /= seed) .neqv. btest(i, 1))) error stop 2
  end do
  if (me == 1) print '(a)', 'ok'
contains
  subroutine arithmetic
    integer(1) :: tiny
    integer(16) :: vast
    real(16) :: quad(3)
    complex :: z
    character(3) :: names(2)
    tiny = int(me, 1); vast = me * 10_16**30; quad = me; z = cmplx(me, -1)
    names = [achar(96 + me) // 'zz', achar(110 - me) // 'aa']
    call co_max(tiny)
    call co_sum(vast)
    call co_min(quad(::2))
    call co_sum(z, result_image=n)
    call co_min(names)
    if (tiny /= n .or. vast /= n * (n + 1) / 2 * 10_16**30 .or. any(quad /= [1, me, 1])) error stop 3
    if (z /= merge(cmplx(n * (n + 1) / 2, -n), cmplx(me, -1), me == n)) error stop 4
    if (any(names /= ['azz', achar(110 - n) // 'aa'])) error stop 5
  end subroutine

  subroutine long_data
    real(8), allocatable :: field(:)
    field = [(i * me, i = 1, 100001)]
    call co_sum(field)
    if (any(field /= [(i * (n * (n + 1) / 2), i = 1, 100001)])) error stop 6
    field = me
    call co_broadcast(field, n)
    if (any(field /= n)) error stop 7
  end subroutine

  subroutine structures
    type(matrix) :: own, expected
    type(record) :: records(2)
    own = factor(me)
    call co_reduce(own, times)
    expected = factor(1)
    do i = 2, n
      expected = times(expected, factor(i))
    end do
    if (any(own%cells /= expected%cells)) error stop 8
    records(1)%values = [(me, i = 1, me)]
    if (me == n) records(2)%anything = factor(7)
    if (me /= n) records(2)%values = [0]
    call co_broadcast(records, n)
    if (size(records(1)%values) /= n .or. any(records(1)%values /= n) .or. allocated(records(2)%values)) error stop 9
    select type (it => records(2)%anything)
    type is (matrix)
      if (it%cells(1, 1) /= 7) error stop 10
    class default
      error stop 11
    end select
  end subroutine

  pure type(matrix) function factor(k)
    integer, intent(in) :: k
    factor = matrix(reshape([k, 1, 2, 0], [2, 2]))
  end function
  pure type(matrix) function times(a, b)
    type(matrix), intent(in) :: a, b
    times = matrix(matmul(a%cells, b%cells))
  end function
end program
