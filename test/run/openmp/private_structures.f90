! REQUIRES: libomp
! RUN: %run_program -fopenmp
! Derived types in every data-sharing clause: default initialization, allocatable and pointer components, reductions.
module structures
  implicit none
  type :: leaf
    integer :: tag = 42
    real, allocatable :: values(:)
  end type
  type :: tree
    integer, pointer :: link => null()
    character(:), allocatable :: name
    type(leaf) :: fixed(2)
    type(leaf), allocatable :: more(:)
  end type
  type :: bag
    integer, allocatable :: items(:)
  end type
  type :: span
    integer :: low = huge(0), high = -huge(0)
  end type
  interface operator(+)
    module procedure hull
  end interface
  !$omp declare reduction(+ : span : omp_out = omp_out + omp_in)
  !$omp declare reduction(gather : bag : append(omp_out, omp_in)) initializer(omp_priv = bag([integer ::]))
  type(tree), save :: own
  !$omp threadprivate(own)
contains
  elemental type(span) function hull(a, b)
    type(span), intent(in) :: a, b
    hull = span(min(a%low, b%low), max(a%high, b%high))
  end function
  subroutine append(to, from)
    type(bag), intent(inout) :: to
    type(bag), intent(in) :: from
    to%items = [to%items, from%items]
  end subroutine
  logical function is_whole(it)
    type(tree), intent(in) :: it
    is_whole = it%name == 'root' .and. it%link == 3 .and. all(it%fixed(2)%values == [1, 2]) &
      .and. .not. allocated(it%fixed(1)%values) .and. size(it%more) == 3 .and. all(it%more(3)%values == [5])
  end function
end module

program private_structures
  use omp_lib
  use structures
  implicit none
  integer, target :: pointee = 3
  type(tree) :: root, copy, pair(2)
  type(leaf) :: plain
  type(span) :: range, ranges(2)
  type(bag) :: found
  integer :: i, me

  call omp_set_dynamic(.false.)
  call omp_set_num_threads(3)
  root%link => pointee
  root%name = 'root'
  root%fixed(2)%values = [1, 2]
  allocate(root%more(3))
  root%more(3)%values = [5]
  pair = root
  plain%tag = 1

  !$omp parallel private(plain, me)
  me = omp_get_thread_num()
  if (plain%tag /= 42 .or. allocated(plain%values)) error stop 1
  plain%values = [me]
  !$omp barrier
  if (plain%values(1) /= me) error stop 2
  !$omp end parallel
  if (plain%tag /= 1 .or. allocated(plain%values)) error stop 3

  !$omp parallel firstprivate(root, pair)
  if (.not. (is_whole(root) .and. is_whole(pair(2)) .and. associated(root%link, pointee))) error stop 4
  !$omp barrier
  root%more(3)%values = 0
  pair(2)%fixed(2)%values(1) = 0
  deallocate(root%name, pair(1)%more)
  !$omp end parallel
  if (.not. (is_whole(root) .and. is_whole(pair(1)) .and. is_whole(pair(2)))) error stop 5

  !$omp parallel do lastprivate(copy)
  do i = 1, 7
    copy = root
    copy%fixed(1)%tag = i
  end do
  if (.not. is_whole(copy) .or. copy%fixed(1)%tag /= 7) error stop 6

  !$omp parallel private(copy)
  !$omp single
  copy = root
  !$omp end single copyprivate(copy)
  if (.not. is_whole(copy)) error stop 7
  !$omp barrier
  copy%more(3)%values = omp_get_thread_num()
  !$omp barrier
  if (copy%more(3)%values(1) /= omp_get_thread_num()) error stop 8
  !$omp end parallel

  own = root
  !$omp parallel copyin(own)
  if (.not. is_whole(own)) error stop 9
  !$omp barrier
  own%fixed(2)%values = omp_get_thread_num()
  !$omp barrier
  if (any(own%fixed(2)%values /= omp_get_thread_num())) error stop 10
  !$omp end parallel

  !$omp parallel
  !$omp single
  copy = root
  !$omp task firstprivate(copy)
  if (.not. is_whole(copy)) error stop 11
  !$omp end task
  copy%more(3)%values = 0
  deallocate(copy%name)
  !$omp end single
  !$omp end parallel

  found%items = [100]
  ranges(2) = span(-5, 0)
  !$omp parallel do reduction(+:range, ranges) reduction(gather:found)
  do i = 1, 20
    range = range + span(i, i)
    ranges = ranges + span(2 * i, 2 * i)
    if (mod(i, 2) == 0) found%items = [found%items, i]
  end do
  if (range%low /= 1 .or. range%high /= 20) error stop 12
  if (any(ranges%low /= [2, -5]) .or. any(ranges%high /= 40)) error stop 13
  if (size(found%items) /= 11 .or. sum(found%items) /= 210) error stop 14
end program
