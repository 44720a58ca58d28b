! REQUIRES: x86_64-host
! RUN: %rflang -g -fsanitize=address %s -o plain
! RUN: %rflang -O2 -fsanitize=address %s -o optimised
! RUN: ./plain | FileCheck %s --check-prefix=FINE
! RUN: ./optimised | FileCheck %s --check-prefix=FINE
! FINE: 4.0
! RUN: not ./plain heap 2>&1 | FileCheck %s --check-prefixes=HEAP,PLACE
! RUN: not ./optimised heap 2>&1 | FileCheck %s --check-prefix=HEAP
! HEAP: AddressSanitizer: heap-buffer-overflow
! RUN: not ./plain dangling 2>&1 | FileCheck %s --check-prefixes=DANGLING,PLACE
! DANGLING: AddressSanitizer: heap-use-after-free
! RUN: not ./plain stack 2>&1 | FileCheck %s --check-prefixes=STACK,PLACE
! STACK: AddressSanitizer: stack-buffer-overflow

! RUN: not %rflang -fsanitize=memory -c %s 2>&1 | FileCheck %s --check-prefix=OTHER
! OTHER: error: unsupported argument 'memory' to option '-fsanitize='
! RUN: not %rflang -fsanitize=address -static %s 2>&1 | FileCheck %s --check-prefix=STATIC
! STATIC: error: '-fsanitize=address' cannot link statically
character(8) :: mistake
call get_command_argument(1, mistake)
call try(mistake)
end

subroutine try(mistake)
  character(*) :: mistake
  real, pointer :: heap(:), alias(:)
  real :: stack(4)
  allocate (heap(4))
  alias => heap
  if (mistake == 'dangling') deallocate (heap)
  call number(merge(5, 4, mistake == 'heap'), alias)
  call number(merge(5, 4, mistake == 'stack'), stack)
  print '(f3.1)', max(maxval(alias), maxval(stack))
  deallocate (heap)
end subroutine

subroutine number(n, x)
  real :: x(*)
  do i = 1, n
    ! PLACE: address-sanitizer.f90:[[@LINE+1]]
    x(i) = i
  end do
end subroutine
