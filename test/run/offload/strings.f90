! REQUIRES: libomptarget
! RUN: %rflang %offload -O0 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: %rflang %offload -O2 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
program main
  implicit none
  character(12) :: texts(4)
  character(:), allocatable :: word
  integer :: numbers(7)
  logical :: answers(3)
  word = '  salt'
  !$omp target
  texts(1) = trim(adjustl(word)) // '&' // repeat('p', 2)
  texts(2) = adjustr(texts(1))
  texts(3) = max(word(3:), 'sea')
  select case (word(3:4))
  case ('a':'r')
    texts(4) = 'early'
  case ('sa')
    texts(4) = 'exact'
  case default
    texts(4) = 'late'
  end select
  numbers = [len(word), len_trim(texts(1)), index(word, 'al'), index(texts(1), 'p', back=.true.), scan(word, 'tl'), &
             verify(word, ' s'), iachar(word(6:6))]
  answers = [word == '  salt  ', word < '  sam', lgt(word, 'a')]
  word(1:1) = '>'
  !$omp end target
  if (any(texts /= [character(12) :: 'salt&pp', '     salt&pp', 'sea', 'exact'])) error stop 1
  if (any(numbers /= [6, 7, 4, 7, 5, 4, 116])) error stop 2
  if (any(answers .neqv. [.true., .true., .false.]) .or. word /= '> salt') error stop 3
  call capitalise(texts(3:4)(:3))
  if (any(texts(3:4) /= ['Sea  ', 'Exact'])) error stop 4
contains
  subroutine capitalise(words)
    character(*) :: words(:)
    integer :: i
    !$omp target teams loop
    do i = 1, size(words)
      if (len(words) == 3) words(i)(1:1) = achar(iachar(words(i)(1:1)) - 32)
    end do
  end subroutine
end program
