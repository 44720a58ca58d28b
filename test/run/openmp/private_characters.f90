! REQUIRES: libomp
! RUN: %run_program -fopenmp
! Character variables of constant, assumed, automatic and deferred length in every data-sharing clause.
module characters
  use omp_lib
  implicit none
  character(6) :: own = 'start'
  !$omp threadprivate(own)
  !$omp declare reduction(latest : character(*) : omp_out = max(omp_out, omp_in)) initializer(omp_priv = '')
contains
  subroutine of_assumed_length(word, list, n)
    character(*), intent(inout) :: word, list(0:)
    integer, intent(inout) :: n
    character(n) :: automatic
    character(kind=4, len=n + 1) :: wide
    integer :: i
    automatic = 'abcdefgh'
    wide = 4_'wxyz'
    n = 0

    !$omp parallel private(word, automatic) firstprivate(list, wide)
    if (len(word) /= 5 .or. len(automatic) /= 3 .or. len(list) /= 2 .or. wide /= 4_'wxyz') error stop 1
    write (word, '(i5)') omp_get_thread_num()
    automatic = word(3:)
    list(1) = word(4:)
    !$omp barrier
    if (list(0) /= 'ab' .or. iachar(automatic(3:)) - 48 /= omp_get_thread_num() .or. list(1) /= word(4:)) error stop 2
    !$omp end parallel
    if (word /= 'hello' .or. automatic /= 'abc' .or. list(1) /= 'cd') error stop 3

    !$omp parallel do lastprivate(word, list) firstprivate(word)
    do i = 1, 9
      word(1:1) = achar(48 + i)
      list = word
    end do
    if (word /= '9ello' .or. any(list /= '9e')) error stop 4

    !$omp parallel private(automatic)
    !$omp single
    automatic = 'xyz'
    !$omp end single copyprivate(automatic)
    if (automatic /= 'xyz') error stop 5
    !$omp single
    !$omp task firstprivate(word)
    if (word /= '9ello' .or. automatic /= 'xyz' .or. len(automatic) /= 3) error stop 6
    !$omp end task
    automatic = ''
    !$omp end single
    !$omp end parallel

    !$omp parallel do reduction(latest:automatic)
    do i = 1, 20
      automatic = max(automatic, repeat(achar(96 + i), 3))
    end do
    if (automatic /= 'ttt') error stop 7
  end subroutine

  function spelt(n)
    integer, intent(in) :: n
    character(n) :: spelt
    integer :: i
    !$omp parallel do shared(spelt)
    do i = 1, n
      spelt(i:i) = achar(64 + i)
    end do
  end function
end module

program private_characters
  use characters
  implicit none
  character(5), target :: word = 'hello'
  character(2) :: list(3) = ['ab', 'cd', 'ef']
  character(:), pointer :: part
  integer :: n = 3

  call omp_set_dynamic(.false.)
  call omp_set_num_threads(3)
  call of_assumed_length(word, list, n)
  if (spelt(7) /= 'ABCDEFG') error stop 8

  part => word(2:4)
  !$omp parallel firstprivate(part)
  if (part /= 'ell' .or. len(part) /= 3) error stop 9
  part => word(1:omp_get_thread_num())
  !$omp barrier
  if (len(part) /= omp_get_thread_num()) error stop 10
  !$omp end parallel

  own = 'master'
  !$omp parallel
  if ((own == 'start') .neqv. omp_get_thread_num() > 0) error stop 11
  !$omp end parallel
  !$omp parallel copyin(own)
  if (own /= 'master') error stop 12
  !$omp end parallel
end program
