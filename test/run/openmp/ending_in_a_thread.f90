! A thread ends the program while others are writing. There is one message, and every record is whole.
! REQUIRES: libomp
! RUN: %rflang -fopenmp %s -o program
! RUN: sh -c './program stop 2> messages; test $? = 3' && grep -x 'STOP 3' messages && count 1 < messages
! RUN: not grep -v -x 'record [0-3] ends here\s*' records.txt && grep -q 'record 3' records.txt
! RUN: env OMP_STACKSIZE=1M not --crash ./program overflow 2>&1 | FileCheck %s
! RUN: not grep -v -x 'record [0-3] ends here\s*' records.txt && grep -q 'record 3' records.txt
! CHECK: runtime error: stack overflow: {{.*}}OMP_STACKSIZE
program main
  use omp_lib
  implicit none
  character(8) :: how
  call get_command_argument(1, how)
  open (10, file='records.txt', status='replace')
  !$omp parallel num_threads(4)
  call write_records(omp_get_thread_num())
  !$omp end parallel

contains

  subroutine write_records(thread)
    integer, intent(in) :: thread
    integer :: round
    do round = 1, 1000000
      write (10, '(a, i0, a)') 'record ', thread, ' ends here'
      if (round == 1) then
        !$omp barrier
      else if (round == 1000 .and. how == 'stop' .and. thread >= 2) then
        stop 3
      else if (round == 1000 .and. thread == 3) then
        call descend(round)
      end if
    end do
  end subroutine

  recursive subroutine descend(depth)
    integer, intent(in) :: depth
    if (depth > 0) call descend(depth + 1)
  end subroutine
end program
