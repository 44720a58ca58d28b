! What a program says when it cannot go on, or when its environment is at fault.
! RUN: %rflang %s -o program
! DEFINE: %{says} = 2>&1 | grep -F
! RUN: not ./program huge %{says} 'runtime error: not enough memory to allocate 4611686018427387904 bytes'
! RUN: not ./program overflow %{says} 'runtime error: the size to allocate is too large to represent'
! RUN: not ./program allocate %{says} "runtime error: not enough memory to allocate 'bytes'"
! RUN: %if unix %{ not ./program twice %{says} 'runtime error: the same storage was deallocated twice' %}
! RUN: not ./program seed %{says} 'runtime error: PUT= of RANDOM_SEED has 1 elements, but needs at least'
! RUN: not ./program command %{says} 'runtime error: EXECUTE_COMMAND_LINE: Invalid command line'
! RUN: %if unix %{ not env TMPDIR=absent ./program scratch %{says} "cannot make a scratch file in 'absent': No such file or directory" %}
! RUN: env FORT_CONVERT=middle ./program scratch %{says} 'warning: FORT_CONVERT=middle is not valid, and is ignored'
! RUN: not env GFORTRAN_CONVERT_UNIT=middle ./program scratch \
! RUN:   %{says} "GFORTRAN_CONVERT_UNIT is not valid: 'middle' is not NATIVE, SWAP, BIG_ENDIAN or LITTLE_ENDIAN"
! RUN: not env GFORTRAN_CONVERT_UNIT=swap:1-x ./program scratch %{says} "'1-x' is not a unit or a range of units"
! RUN: %if unix %{ not ./program full %{says} "runtime error: cannot write unit 10 (file 'limited'): File too large" %}
! RUN: %if unix %{ not --crash ./program abort %{says} 'runtime error: the program was aborted (SIGABRT)' %}
! RUN: %if windows %{ not ./program abort %{says} 'runtime error: the program was aborted (SIGABRT)' %}
! RUN: %if unix %{ not --crash ./program signal 4 %{says} 'runtime error: illegal instruction (SIGILL)' %}
! RUN: %if unix %{ not --crash ./program signal 5 %{says} 'runtime error: trap instruction (SIGTRAP)' %}
! RUN: %if unix %{ not --crash ./program signal 7 %{says} 'runtime error: invalid memory reference (SIGBUS)' %}
! RUN: %if unix %{ not --crash ./program signal 8 %{says} 'runtime error: erroneous arithmetic operation (SIGFPE)' %}
! RUN: %if unix %{ not --crash ./program signal 11 %{says} 'runtime error: invalid memory reference (SIGSEGV)' %}
! RUN: %if unix %{ not --crash ./program signal 31 %{says} 'runtime error: forbidden system call (SIGSYS)' %}
! RUN: %if x86_64-target %{ not --crash ./program divide %{says} 'integer division by zero, or overflow in a division' %}
! RUN: %if x86_64-target %{ not --crash ./program trap 1 %{says} 'runtime error: floating-point overflow (SIGFPE)' %}
! RUN: %if x86_64-target %{ not --crash ./program trap 2 %{says} 'runtime error: floating-point underflow (SIGFPE)' %}
! RUN: %if x86_64-target %{ not --crash ./program trap 3 %{says} 'runtime error: inexact floating-point result (SIGFPE)' %}
! RUN: not --crash ./program null %{says} 'invalid memory reference: something is disassociated, unallocated or absent'
! RUN: ./program note 2>&1 | FileCheck %s --check-prefix=NOTE --match-full-lines
! RUN: not ./program text 2>&1 | grep -x 'ERROR STOP no answer'
! RUN: not ./program bare 2>&1 | grep -x 'ERROR STOP'
! RUN: ./program backtrace 2>&1 | grep -x '  in the main program'
! RUN: ./program perror 2>&1 | grep -x 'removing: No such file or directory'
! RUN: ./program pause < /dev/null 2>&1 | FileCheck %s --check-prefix=PAUSE --implicit-check-not=Enter
! RUN: %if unix %{ echo | %python -c 'import pty; pty.spawn(["./program", "pause"])' | FileCheck %s --check-prefixes=PAUSE,TERMINAL %}
program last_words
  use ieee_exceptions
  implicit none
  character(9) :: action, word
  integer :: number, none
  integer(1), allocatable :: bytes(:)
  integer, pointer :: first, second
  integer, allocatable :: seed(:)
  real, volatile :: x(3) = [huge(1.0), tiny(1.0), 1.1]

  call get_command_argument(1, action)
  call get_command_argument(2, word)
  read (word, '(i9)') number
  none = number
  select case (action)
  case ('huge')
    call automatic(2_8**59 + none)
  case ('overflow')
    call automatic(2_8**60 + none)
  case ('allocate')
    allocate (bytes(2_8**62 + none))
  case ('twice')
    allocate (first)
    deallocate (first)
    allocate (first)
    second => first
    deallocate (first)
    deallocate (second)
  case ('seed')
    seed = [1]
    call random_seed(put=seed)
  case ('command')
    call execute_command_line('no_such_command')
  case ('scratch')
    open (10, status='scratch', form='unformatted')
  case ('full')
    call execute_command_line("trap '' XFSZ; ulimit -f 0; ./program limited", exitstat=number)
    stop number, quiet=.true.
  case ('limited')
    open (10, file='limited')
    write (10, *) 'lost'
  case ('abort')
    call abort
  case ('signal')
    call kill(getpid(), number)
  case ('null')
    nullify (first)
    first = 1
  case ('divide')
    print *, 7/none
  case ('trap')
    associate (flags => [ieee_overflow, ieee_underflow, ieee_inexact])
      call ieee_set_halting_mode(flags(number), .true.)
    end associate
    x(1) = x(number)*x(number)
  case ('note')
    ! NOTE: Note: these floating-point exceptions are signaling: IEEE_INVALID_FLAG IEEE_OVERFLOW_FLAG IEEE_UNDERFLOW_FLAG
    ! NOTE-NEXT: STOP done
    x = x*x
    x(1) = x(1) - x(1)
    stop 'done'
  case ('text')
    error stop 'no answer'
  case ('bare')
    error stop
  case ('backtrace')
    call backtrace
  case ('perror')
    call unlink('absent')
    call perror('removing')
  case ('pause')
    ! PAUSE: PAUSE tea
    ! TERMINAL: Press Enter to continue.
    ! PAUSE: went on
    pause 'tea'
    print *, 'went on'
  end select
contains
  subroutine automatic(n)
    integer(8), intent(in) :: n
    real(8) :: work(n)
    work(n) = 0
  end subroutine
end program
