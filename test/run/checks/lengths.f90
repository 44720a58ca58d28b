! Lengths and shapes that must agree, results that must exist, and recursion.
! RUN: %rflang -O0 -fcheck=all,recursion %s -o slow && %rflang -O2 -fcheck=all,recursion %s -o fast
! RUN: seq 15 | xargs -n1 not ./slow 2>&1 | FileCheck %s
! RUN: seq 15 | xargs -n1 not ./fast 2>&1 | FileCheck %s
! RUN: ./slow 0 && ./fast 0
! RUN: %rflang -fcheck=all %s -o lenient && ./lenient 15
! RUN: %rflang -fcheck=mem %s -o memory && not ./memory 11
program lengths
  implicit none
  character(8), target :: text
  character(3), pointer :: p
  character(3), allocatable :: fixed
  character(:), allocatable :: words(:)
  integer, allocatable :: none(:)
  integer :: n, two, grid(2, 2)
  real :: x

  call get_command_argument(1, text)
  read (text, *) n
  two = command_argument_count() + 1
  grid = 0
  select case (n)
  case (0)
    words = [character(5) :: text(:two), text]
    words = [words, text(:5)]
    p => text(:two + 1)
    allocate (fixed, source=p)
    call three(text)
    call three()
    grid = cshift(grid, grid(:two, 1))
    grid = reshape(grid, [2, 2], order=[two, 1])
    call again(0)
    call again(0)
  case (1)
    ! CHECK: :[[@LINE+1]]: runtime error: the strings of an array constructor have the lengths 2 and 8
    words = [text(:two), text]
  case (2)
    ! CHECK: :[[@LINE+1]]: {{.*}} the strings of an array constructor have the lengths 1 and 2
    words = [trim(text), text(:two)]
  case (3)
    ! CHECK: :[[@LINE+1]]: {{.*}} the strings of MERGE have the lengths 2 and 8
    text = merge(text(:two), text, n > 0)
  case (4)
    ! CHECK: :[[@LINE+1]]: {{.*}} the pointer has the length 3, but its target has 2
    p => text(:two)
  case (5)
    ! CHECK: :[[@LINE+1]]: {{.*}} the object has the length 3, but its source or mold has 2
    allocate (fixed, source=text(:two))
  case (6)
    words = [text(:two)]
    ! CHECK: :[[@LINE+1]]: {{.*}} the dummy argument 'list' has the length 3, but its actual argument has 2
    call threes(words)
  case (7)
    ! CHECK: :[[@LINE+1]]: {{.*}} SHIFT= of CSHIFT has the extent 1, where the array has 2
    grid = cshift(grid, grid(:two - 1, 1))
  case (8)
    ! CHECK: :[[@LINE+1]]: {{.*}} BOUNDARY= of EOSHIFT has the extent 1, where the array has 2
    grid = eoshift(grid, 1, grid(:two - 1, 1))
  case (9)
    ! CHECK: :[[@LINE+1]]: {{.*}} ORDER= of RESHAPE lacks the dimension 1
    grid = reshape(grid, [2, 2], order=[two, 2])
  case (10)
    ! CHECK: :[[@LINE+1]]: {{.*}} the result of a function is not allocated
    print *, forgotten()
  case (11)
    ! CHECK: :[[@LINE+1]]: {{.*}} 'none' is not allocated
    none = n
  case (12)
    ! CHECK: :[[@LINE+1]]: {{.*}} the DO variable 'x' was changed inside its loop
    do x = 1, 2
      call meddle
    end do
  case (13)
    call with_length(two)
  case (14)
    call three(text(:two))
  case (15)
    call again(1)
  end select
contains
  subroutine with_length(length)
    integer :: length
    character(length), allocatable :: short
    ! CHECK: :[[@LINE+1]]: {{.*}} the dummy argument 'word' has the length 3, but its actual argument has 2
    call allocating(short)
  end subroutine
  ! CHECK: :[[@LINE+1]]: {{.*}} the dummy argument 'word' has the length 3, but its actual argument only 2
  subroutine three(word)
    character(3), optional :: word
  end subroutine
  ! CHECK: :[[@LINE+1]]: {{.*}} 'again' is called again while it runs, but is not RECURSIVE
  subroutine again(depth)
    integer :: depth
    if (depth == 0) return
    call again(depth - 1)
  end subroutine
  subroutine threes(list)
    character(3) :: list(:)
  end subroutine
  subroutine allocating(word)
    character(3), allocatable :: word
  end subroutine
  function forgotten()
    integer, allocatable :: forgotten
  end function
  subroutine meddle
    x = 7
  end subroutine
end program
