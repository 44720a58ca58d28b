! Module files of each format must open in every later release, so those in Inputs are never written again.
! Only the object code is made anew, and the files that this writes go where no search finds them.
! Those in Inputs/v2 were written from the sources in Inputs/v1, at -O2.
! REQUIRES: libomp
! RUN: mkdir unused
! RUN: %rflang -fopenmp -c -J unused %S/Inputs/v1/library.f90
! RUN: %rflang -fopenmp -I %S/Inputs/v1 %s library.o && ./a.out
! RUN: rm *.mod && %rflang -fopenmp -I %S/Inputs/v2 %s library.o && ./a.out
submodule (v1_library:middle) leaf
contains
  module procedure rank_of
    rank_of = rank(anything) + offset
  end procedure
end submodule

program user
  use v1_base, only: figure, greeting, mask, squares, unit
  use v1_library
  use v1_wide
  implicit none
  class(figure), allocatable :: made
  type(grid(8, 3)) :: wide
  type(text) :: word
  type(handle) :: empty
  character(40) :: lines(3)
  integer :: i, most

  if (greeting /= 'it''s "v1" ! & ' // achar(9) .or. mask /= 2_8**39 - 1 .or. squares(3) /= 9) error stop 1
  if (kind(unit) /= wp .or. unit%im /= 1 .or. green /= 3 .or. origin%letters /= 'zero') error stop 2
  block
    type(square) :: tile
    tile%side = 3
    if (tile%area() /= 9 .or. 2 * tile /= 6 .or. tile%reveal() /= 7 .or. associated(tile%other)) error stop 3
  end block
  if (finalized /= 3 .or. associated(action)) error stop 4
  made = square(2)
  if (made%name /= 'ss' .or. made%area() /= 1) error stop 5
  if (kind(wide%cells) /= 8 .or. size(wide%cells) /= 3 .or. any(empty%size /= [3, 3])) error stop 6
  word = .twice. 21
  write (lines(1), '(dt)') word
  if (lines(1) /= '<  42>' .or. any(padded('ab ', 2, fill='.') /= ['ab..', 'ab..'])) error stop 7
  if (absolute(-4) /= 4 .or. rank_of(lines) /= 21 .or. first_word(1.0) /= transfer(1.0, 0)) error stop 8
  overlay = [5, 6]
  level = 0
  call add(1, *10)
  error stop 9
10 call add_twice(2)
  write (lines, settings)
  level = 0
  read (lines, settings)
  if (second /= 6 .or. level /= 5) error stop 10
  calls = 1
  most = 0
  !$omp parallel do num_threads(2) copyin(calls) reduction(longest: most)
  do i = 1, 4
    most = max(most, i + calls)
  end do
  if (most /= 5) error stop 11
  if (kind(large) /= 8 .or. larger /= 2_8**40 + 1) error stop 12
end program
