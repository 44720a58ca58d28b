! RUN: %run_program
! FINDLOC, ANY and ALL stop once they know the answer, from either end and along any dimension.
program main
  implicit none
  integer :: looked
  call agree_with_loops
  call stop_early
contains
  subroutine agree_with_loops
    integer :: a(40, 7, 3), found(40, 3), i, j, k, way, dim, rarity
    logical :: mask(40, 7, 3), back, hit(40, 7, 3)
    real :: r(40, 7, 3)
    do rarity = 1, 12
      call random_number(r)
      a = int(r * rarity)
      call random_number(r)
      mask = r < 0.9
      hit = a == 0 .and. mask
      do way = 0, 1
        back = way == 1
        found = 0
        do concurrent (i = 1:40, k = 1:3)
          do j = 1, 7
            if (hit(i, j, k) .and. (back .or. found(i, k) == 0)) found(i, k) = j
          end do
        end do
        if (count(findloc(a, 0, 2, mask, back=back) /= found) > 0) error stop 1
        dim = 1 + count([rarity > 0])
        if (count(findloc(hit, .true., dim, back=back) /= found) > 0) error stop 2
        if (count(any(hit, 2) .neqv. found > 0) + count(all(.not. hit, 2) .neqv. found == 0) > 0) error stop 3
        if (count(findloc(a, 0, mask=mask, back=back) /= maxloc(a, hit, back=back)) > 0) error stop 4
        if (count(findloc(a, 0, 3, mask, back=back) /= maxloc(a, 3, hit, back=back)) > 0) error stop 5
      end do
    end do
    if (findloc(['a', 'b', 'a', 'c'], 'a ', 1, back=back) /= 3) error stop 6
    if (findloc(cshift(a(:, 1, 1) * 0 + [(i, i = 1, 40)], 3), 2, 1, back=back) /= 39) error stop 7
    if (count(findloc(a(:, :0, :), 0, 2, back=back) /= 0) > 0 .or. size(any(hit(:0, :, :), 2)) /= 0) error stop 8
  end subroutine

  ! Most of the array is storage that does not exist, so reading on would crash.
  subroutine stop_early
    use iso_c_binding
    integer(8), parameter :: far = 2_8**32
    integer, target, volatile :: window(32, 2)
    integer, pointer :: a(:, :), v(:)
    window = 1
    window(5, 1) = 0
    call c_f_pointer(c_loc(window), a, [32_8, far])
    looked = count(any(a == 1, 2)) + count(all(a == 2, dim=2)) + sum(findloc(a, 1, 2))
    if (looked /= 32 + 33) error stop 9
    call c_f_pointer(transfer(transfer(c_loc(window), far) - 4 * (32 * far - 64), c_null_ptr), v, [32 * far])
    if (findloc(v, 0, 1, kind=8, back=.true.) /= 32 * far - 59) error stop 10
    a(1:32, 1:far) => v
    if (any(findloc(a, 0, kind=8, back=.true.) /= [5_8, far - 1])) error stop 11
    if (any(findloc(a, 1, 2, kind=8, back=.true.) /= far)) error stop 12
  end subroutine
end program
