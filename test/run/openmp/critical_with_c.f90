! REQUIRES: libomp, cc
! libomp lacks GCC's entry points there.
! UNSUPPORTED: windows
! RUN: cc -fopenmp -c %S/Inputs/critical.c -o critical.o
! RUN: %run_program -fopenmp critical.o
! CRITICAL constructs of one name exclude each other across languages. clang and flang have the locks named here.
! RUN: %rflang -fopenmp -fvisibility=hidden -S -emit-llvm %s -o - | FileCheck %s
! CHECK-DAG: @.gomp_critical_user_.var = common global
! CHECK-DAG: @.gomp_critical_user_tally.var = common global
program main
  use omp_lib
  use iso_c_binding
  implicit none
  interface
    subroutine hold_unnamed(state) bind(c)
      import
      integer(c_int) :: state
    end subroutine
    subroutine hold_tally(state) bind(c)
      import
      integer(c_int) :: state
    end subroutine
  end interface
  integer(c_int), volatile :: unnamed = 0, named = 0

  !$omp parallel num_threads(2)
  if (omp_get_thread_num() == 0) then
    call hold_unnamed(unnamed)
    call hold_tally(named)
  else
    do while (unnamed == 0)
    end do
    !$omp critical
    if (unnamed /= 2) error stop 1
    !$omp end critical
    do while (named == 0)
    end do
    !$omp critical (tally)
    if (named /= 2) error stop 2
    !$omp end critical (tally)
    ! A name may be that of a symbol too.
    !$omp critical (hold_tally)
    named = 3
    !$omp end critical (hold_tally)
  end if
  !$omp end parallel
  if (named /= 3) error stop 3
end program
