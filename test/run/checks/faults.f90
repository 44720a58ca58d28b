! Each fault stops the program with its line, its variable and its values.
! RUN: %rflang -O0 -fcheck=all %s -o slow && %rflang -O2 -fcheck=all %s -o fast
! RUN: seq 21 | xargs -n1 not ./slow 2>&1 | FileCheck %s
! RUN: seq 21 | xargs -n1 not ./fast 2>&1 | FileCheck %s
! RUN: ./fast 0
! RUN: %rflang -fcheck=all,no-overflow %s -o lenient && ./lenient 16
! RUN: %rflang -fcheck=all -fwrapv %s -o wrapping && ./wrapping 16 && not ./wrapping 18
! RUN: not %rflang -fcheck=bound -c %s 2>&1 | FileCheck %s --check-prefix=TYPO
! TYPO: invalid value 'bound' in '-fcheck=bound'
program faults
  implicit none
  type base
    real, allocatable :: cells(:, :)
  end type
  type, extends(base) :: mesh
    procedure(), pointer, nopass :: action => null()
  end type
  type(mesh) :: m
  integer, pointer :: p(:) => null(), q(:), r(:, :)
  integer, allocatable :: a(:)
  integer :: n, zero, i, fixed(3)
  character(4) :: text

  call get_command_argument(1, text)
  read (text, *) n
  zero = command_argument_count() - 1
  fixed = 0
  allocate (m%cells(2, -1:1), q(3))
  select case (n)
  case (0)
    fixed(n + 9:n) = 1
    text(n + 9:n) = 'x'
    if (allocated(a) .or. associated(p) .or. kind(p) /= 4) error stop
    call optional_use(.false., p)
    call assumed_size(fixed, 3)
  case (1)
    ! CHECK: faults.f90:[[@LINE+1]]: runtime error: subscript 2 is outside the bounds -1:1 of dimension 2 of 'm%cells'
    m%cells(1, n + 1) = 0
  case (2)
    ! CHECK: :[[@LINE+1]]: {{.*}} subscript 5 is outside the bounds 1:3 of 'fixed'
    fixed(1:n + 4:2) = 0
  case (3)
    ! CHECK: :[[@LINE+1]]: {{.*}} subscript 0 is outside the bounds 1:3 of 'fixed'
    print *, fixed([n, zero])
  case (4)
    ! CHECK: :[[@LINE+1]]: {{.*}} a section of 'fixed' has a stride of zero
    fixed(::zero) = 0
  case (5)
    ! CHECK: :[[@LINE+1]]: {{.*}} substring 2:5 is outside 'text', whose length is 4
    text(2:n) = ''
  case (6)
    ! CHECK: :[[@LINE+1]]: {{.*}} shapes differ: 'fixed' has the extent 3 and its new value 2
    fixed = q(:n - 4)
  case (7)
    ! CHECK: :[[@LINE+1]]: {{.*}} shapes differ: two arrays have the extents 3 and 1
    print *, sum(fixed*q(n - 4:))
  case (8)
    ! CHECK: :[[@LINE+1]]: {{.*}} the pointer would have 16 elements, but its target has 3
    r(1:2, 1:n) => q
  case (9)
    ! CHECK: :[[@LINE+1]]: {{.*}} 'a' is not allocated
    print *, size(a)
  case (10)
    ! CHECK: :[[@LINE+1]]: {{.*}} 'a' is not allocated
    a = 0
  case (11)
    ! CHECK: :[[@LINE+1]]: {{.*}} the pointer 'p' is not associated
    p(1) = 0
  case (12:13)
    p => q
    deallocate (q)
    ! CHECK: :[[@LINE+1]]: {{.*}} the target of the pointer 'p' has been deallocated
    if (n == 12) print *, p(2)
    ! CHECK: :[[@LINE+1]]: {{.*}} the target of the pointer 'p' has been deallocated
    deallocate (p)
  case (14)
    ! CHECK: :[[@LINE+1]]: {{.*}} the procedure 'm%action' is absent or not associated
    call m%action
  case (15)
    ! CHECK: :[[@LINE+1]]: {{.*}} the loop over 'i' has a step of zero
    do i = 1, 2, zero
    end do
  case (16)
    ! CHECK: :[[@LINE+1]]: {{.*}} integer overflow: 2147483647 + 16 does not fit in INTEGER(4)
    print *, huge(n) + n
  case (17)
    ! CHECK: :[[@LINE+1]]: {{.*}} integer overflow: {{.*}} does not fit in INTEGER(4)
    print *, 5**n
  case (18)
    ! CHECK: :[[@LINE+1]]: {{.*}} integer division of 18 by zero
    print *, mod(n, zero)
  case (19)
    ! CHECK: :[[@LINE+1]]: {{.*}} the DO variable 'i' was changed from 1 to 19 inside its loop
    do i = 1, 2
      call meddle
    end do
  case (20)
    call optional_use(.true.)
  case (21)
    call assumed_size(fixed, zero)
  end select
  deallocate (q)
contains
  subroutine meddle
    i = n
  end subroutine
  subroutine optional_use(is_used, values)
    logical :: is_used
    integer, optional :: values(:)
    ! CHECK: :[[@LINE+1]]: {{.*}} the optional argument 'values' is not present
    if (is_used .or. present(values)) print *, values
  end subroutine
  subroutine assumed_size(values, k)
    integer :: values(*), k
    ! CHECK: :[[@LINE+1]]: {{.*}} subscript 0 is below the lower bound 1 of 'values'
    values(k) = 1
  end subroutine
end program
