! No value that a program defines is taken for undefined, not even the pattern, and no copy is a use.
! RUN: split-file %s %t.dir
! RUN: %rflang -O2 -c unchecked.f90
! RUN: %rflang -O0 -fcheck=everything -fopenmp alone.f90 -o slow && ./slow 2>&1 | count 0
! RUN: %rflang -O2 -fcheck=everything -fopenmp alone.f90 -o fast && ./fast 2>&1 | count 0
! RUN: %rflang -O0 -fcheck=everything mixed.f90 unchecked.o -o mixed && not ./mixed 2>&1 | FileCheck mixed.f90
! RUN: %rflang -O2 -fcheck=everything mixed.f90 unchecked.o -o mixed && not ./mixed 2>&1 | FileCheck mixed.f90
! RUN: %rflang -O2 -fcheck=everything puns.f90 -o puns && ./puns
! REQUIRES: libomp

!--- alone.f90
program alone
  implicit none
  integer, parameter :: pattern = int(z'F9C0F5C1')
  type :: padded
    integer(1) :: small
    real(8) :: large
    character(3) :: text
  end type
  integer :: whole(4), partial(4), other(4), i, j, swap
  integer, allocatable :: grown(:)
  integer(8) :: long(2)
  integer(2) :: short(4)
  integer(1) :: bytes(4, 256), team(4000)
  character(9) :: text, shifted
  type(padded) :: one, two
  whole = pattern + command_argument_count()
  long = transfer(whole, long)
  short = transfer(whole(:2), short)
  if (any(whole /= pattern) .or. long(1) /= long(2) .or. short(1) /= short(3)) error stop 1
  do i = 1, 256
    bytes(:, i) = int(i - 129, 1)
    do j = 1, 4
      call shift(repeat(achar(i - 1), 4), j)
    end do
  end do
  if (sum(int(bytes)) /= -512) error stop 2
  call through_files()

  partial(:2) = 1
  other = partial
  swap = other(1); other(1) = other(4); other(4) = swap
  grown = [partial, other]
  grown = cshift(grown, 1)
  if (sum(grown([1, 5, 7, 8])) /= 4) error stop 3
  if (sum(partial, mask=[1, 2, 3, 4] < 3) /= 2 .or. merge(partial(3), 5, whole(1) == 0) /= 5) error stop 4
  where ([1, 2, 3, 4] < 3) other = 2*partial
  if (any([1, 2, 3, 4] < 3 .and. partial /= 1) .or. any(pack(other, [1, 2, 3, 4] < 3) /= 2)) error stop 5
  one = padded(1, 2, 'abc')
  two = one
  if (size(transfer(two, bytes)) /= 24 .or. sum(int(transfer(two, bytes))) == huge(1)) error stop 6
  !$omp parallel do schedule(static, 1) num_threads(2)
  do i = 1, size(team)
    team(i) = bytes(1, 1 + mod(i/4, 256))
  end do
  if (count(team == -63) /= 16) error stop 7
  do i = 1, 64
    !$omp atomic
    team(4) = team(4) + 1_1
    !$omp atomic write
    partial(4) = pattern
  end do
  if (team(4) /= -63 .or. partial(4) /= pattern) error stop 10
contains
  subroutine shift(word, by)
    character(4), intent(in) :: word
    integer, intent(in) :: by
    character(9) :: buffer
    buffer(by:by + 3) = word
    shifted = buffer
    text(2:) = shifted
    if (text(by + 1:by + 4) /= word) error stop 8
  end subroutine

  subroutine through_files()
    integer :: numbers(2)
    character(8) :: letters, record
    open (10, status='scratch', form='unformatted')
    write (10) pattern, long(1), partial
    rewind (10)
    read (10) numbers(1), letters
    write (text, '(z8)') pattern
    read (text, '(z8)') numbers(2)
    write (record, '(a)') letters
    if (any(numbers /= pattern) .or. record /= letters) error stop 9
  end subroutine
end program

!--- unchecked.f90
subroutine fill(words, n)
  integer :: words(n)
  words = int(z'F9C0F5C1')
end subroutine

subroutine fill_common(value)
  integer :: value
  integer(1) :: bytes(4)
  common /raw/ bytes
  bytes = int(value, 1)
end subroutine

block data zeros
  common /counters/ calls
  data calls/0/
end block data

!--- mixed.f90
program mixed
  integer :: words(5), own(2)
  integer(1) :: bytes(4)
  common /raw/ bytes
  common /counters/ calls
  call fill(words, 5)
  if (any(words /= int(z'F9C0F5C1')) .or. calls /= 0) error stop 1
  do i = -128, 127
    call fill_common(i)
    if (any(bytes /= i)) error stop 2
  end do
  own(1) = 1
  ! CHECK: runtime error: 'own(2)' is undefined
  print *, own
end program

!--- puns.f90
program puns
  integer :: word
  integer(1) :: bytes(4)
  equivalence (word, bytes)
  do i = 0, 255
    word = ior(i, ishft(i, 24))
    if (iand(int(bytes(1)), 255) /= i .or. bytes(4) /= bytes(1)) error stop
  end do
end program
