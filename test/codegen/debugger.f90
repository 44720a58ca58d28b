! REQUIRES: gdb
! RUN: %rflang -g -c %S/Inputs/weather.f90
! RUN: %rflang -g -c %s
! RUN: llvm-dwarfdump --verify weather.o debugger.o
! RUN: %rflang weather.o debugger.o -o program
! RUN: sed -n 's/^ *! GDB: //p' %s > commands
! RUN: gdb -nx -batch -x commands ./program 2>&1 | FileCheck %s

! With optimisation the description is still well formed.
! RUN: %rflang -g -O2 -c %S/Inputs/weather.f90 %s
! RUN: llvm-dwarfdump --verify weather.o debugger.o
program forecast
  use weather
  implicit none
  type(station), target :: first, second
  integer :: grid(2, -1:0), answer, hour, minute
  complex :: z
  logical :: raining
  common /clock/ hour, minute

  ! GDB: start
  ! CHECK: Temporary breakpoint 1, forecast () at {{.*}}debugger.f90:[[@LINE+1]]
  grid = reshape([1, 2, 3, 4], [2, 2])
  ! GDB: next
  ! GDB: print grid
  ! GDB: print grid(2, 0)
  ! GDB: print field
  ! CHECK: = ((1, 2) (3, 4))
  ! CHECK: = 4
  ! CHECK: = <not allocated>
  z = (1.5, -2)
  raining = .true.
  hour = 23
  minute = 59
  allocate (field(2:3, 3))
  field = reshape([1, 2, 3, 4, 5, 6], [2, 3])
  second%code = 'ROME'
  first%days = [7, 14]
  first%note = 'cold'
  first%next => second

  ! GDB: break survey
  ! GDB: continue
  ! CHECK: Breakpoint 2, weather::survey (row=..., title=..., n=2, {{.*}}weather.f90:18
  ! GDB: print title
  ! GDB: print row
  ! GDB: print row(0)
  ! GDB: print table
  ! GDB: print rest(3)
  ! GDB: print total + calls
  ! GDB: print words(2, 1)
  ! CHECK: = 'north'
  ! CHECK: = (2, 4, 6)
  ! CHECK: = 2
  ! CHECK: = ((1, 2) (3, 4))
  ! CHECK: = 3
  ! CHECK: = 45
  ! CHECK: = {{.*}}'b'
  ! GDB: finish
  ! CHECK: Value returned is {{.*}} = 20
  answer = survey(field(3, :), 'north', 2, grid, grid, ['ab', 'cd'])
  ! GDB: print z
  ! GDB: print raining
  ! GDB: print field
  ! GDB: print field(3, 2)
  ! GDB: print weather::calls
  ! GDB: print first
  ! GDB: print first%next%code
  ! GDB: print second%days
  ! GDB: info common
  ! CHECK: = (1.5,-2)
  ! CHECK: = .TRUE.
  ! CHECK: = ((1, 2) (3, 4) (5, 6))
  ! CHECK: = 4
  ! CHECK: = 41
  ! CHECK: = ( code = 'OSLO', position = (59.5, 10.75), days = (7, 14), note = 'cold', next = 0x
  ! CHECK: = 'ROME'
  ! CHECK: = <not allocated>
  ! CHECK: COMMON block 'clock'
  ! CHECK: hour = 23
  ! CHECK: minute = 59

  ! GDB: break marker
  ! GDB: continue
  ! GDB: up
  ! GDB: print answer
  ! GDB: print column
  ! CHECK: = 0.25
  ! CHECK: = (3, 4)
  block
    real :: answer
    answer = 0.25
    associate (column => field(:, 2))
      call marker()
    end associate
  end block

  ! GDB: continue
  ! GDB: up
  ! GDB: print work
  ! GDB: backtrace
  ! CHECK: = (3, 3, 3)
  ! CHECK: #1 {{.*}} in {{.*}}inner
  ! CHECK: #2 {{.*}} in outer (n=3)
  call outer(3)
end program

subroutine marker()
end subroutine

subroutine outer(n)
  integer :: work(n)
  call inner()
contains
  subroutine inner()
    work = n
    call marker()
  end subroutine
end subroutine
