! The values of length parameters last as long as their data, and no longer.
! RUN: %run_program
! RUN: %rflang_fc1 -O2 -fdebug-dump-ir %s | FileCheck %s
module windows
  implicit none
  type :: window(first, last)
    integer, len :: first, last
    integer :: code = 0
  end type
  type :: box
    class(window(:, :)), allocatable :: content
  end type
contains
  integer function width(item)
    class(window(*, *)), intent(in) :: item
    width = item%last - item%first
  end function
  ! The runtime is asked to keep nothing here.
  ! CHECK-LABEL: function external @_QMwindowsPwidths(
  ! CHECK-NOT: keep_parameters
  ! CHECK: {{^}}}
  integer function widths(first, last)
    integer, intent(in) :: first, last
    type(window(first, last)), target :: local
    type(window(:, :)), allocatable :: grown
    type(window(:, :)), pointer :: alias
    alias => local
    grown = alias
    widths = width(local) + width(grown)
  end function
  subroutine fill(whole, n)
    type(box), intent(out) :: whole
    integer, intent(in) :: n
    allocate (window(n, 3*n) :: whole%content)
  end subroutine
  subroutine replace(old, copy)
    class(window(:, :)), allocatable, intent(inout) :: old
    class(window(*, *)), intent(in) :: copy
    deallocate (old)
    allocate (window(-5, -5) :: old)
    old%code = width(copy)
  end subroutine
  subroutine renew(item)
    type(window(*, *)), allocatable, intent(out) :: item
    type(window(:, :)), allocatable :: other
    allocate (window(-5, -5) :: other)
    allocate (item)
  end subroutine
  function aimed(n, item)
    integer, intent(in) :: n
    type(window(n, n + 1)), target :: item
    type(window(:, :)), pointer :: aimed
    aimed => item
  end function
  integer function assumed(item, text)
    type(window(*, *)), pointer, intent(in) :: item
    character(*), pointer, intent(in) :: text
    assumed = item%last + 100*len(text)
  end function
end module

program parameter_lifetimes
  use windows
  implicit none
  type(box) :: one, other
  type(window(4, 5)), target :: fixed
  type(window(:, :)), pointer :: alias
  integer :: n
  n = command_argument_count() + 4
  if (widths(n, 10) /= 12) error stop 1
  call fill(one, n)
  other = one
  call fill(one, n + 1)
  if (width(other%content) /= 8 .or. width(one%content) /= 10) error stop 2
  call replace(one%content, (one%content))
  if (one%content%code /= 10) error stop 3
  alias => aimed(n, fixed)
  if (widths(n, 20) /= 32 .or. alias%last /= 5) error stop 4
  block
    type(window(n, 2*n)), allocatable :: item
    type(window(n, 7)), pointer :: mold
    character(n + 2), pointer :: text
    allocate (item)
    call renew(item)
    if (item%last /= 8) error stop 5
    if (assumed(null(mold), null(text)) /= 607) error stop 6
  end block
end program
