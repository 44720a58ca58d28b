! REQUIRES: libomp, unix
! RUN: %run_program -fopenmp
program allocators
  use omp_lib
  implicit none
  type(omp_alloctrait), parameter :: aligning(1) = [omp_alloctrait(omp_atk_alignment, 1024)]
  type(omp_alloctrait), parameter :: limiting(2) = &
    [omp_alloctrait(omp_atk_pool_size, 4096), omp_alloctrait(omp_atk_fallback, omp_atv_null_fb)]
  integer(omp_allocator_handle_kind) :: wide, small, own
  real, allocatable :: a(:), b(:), c(:)
  real :: private_array(5), total(3), number
  integer :: status, i

  wide = omp_init_allocator(omp_default_mem_space, 1, aligning)
  small = omp_init_allocator(omp_default_mem_space, 2, limiting)

  !$omp allocate(a) allocator(wide)
  !$omp allocate align(256)
  allocate(a(7), b(9), source=1.0)
  call check(loc(a), 1024)
  call check(loc(b), 256)
  a = [a, 2.0]
  if (sum(a) /= 9) error stop 2
  deallocate(a, b)

  !$omp allocators allocate(allocator(small), align(128): a, c)
  allocate(a(10), c(10000), stat=status)
  if (status == 0 .or. allocated(c)) error stop 3
  call check(loc(a), 128)

  total = 0
  number = 3
  !$omp parallel num_threads(2) private(private_array, a) reduction(+: total) allocate(wide: private_array, a, total)
  call check(loc(private_array), 1024)
  call check(loc(a), 1024)
  call check(loc(total), 1024)
  !$omp do
  do i = 1, 4
    total = total + i
  end do
  !$omp task firstprivate(number) allocate(align(512): number)
  call check(loc(number), 512)
  if (number /= 3) error stop 4
  !$omp end task
  !$omp end parallel
  if (any(total /= 10)) error stop 5

  !$omp target uses_allocators(traits(aligning): own) private(private_array)
  !$omp allocate(c) allocator(own)
  allocate(c(3))
  call check(loc(c), 1024)
  deallocate(c)
  !$omp end target

  call omp_set_default_allocator(wide)
  !$omp allocate
  allocate(b(3))
  call omp_set_default_allocator(omp_default_mem_alloc)
  call check(loc(b), 1024)
  deallocate(b)

  call locals(5)
  deallocate(a)
  call omp_destroy_allocator(wide)
  call omp_destroy_allocator(small)
contains
  subroutine locals(n)
    integer, intent(in) :: n
    real :: little(3), large(100000), automatic(n), chosen(3)
    real, save :: kept(3)
    !$omp allocate(little, large, automatic) align(4096)
    !$omp allocate(kept) allocator(omp_default_mem_alloc) align(4096)
    !$omp allocate(chosen) allocator(wide)
    call check(loc(little), 4096)
    call check(loc(large), 4096)
    call check(loc(automatic), 4096)
    call check(loc(kept), 4096)
    call check(loc(chosen), 1024)
  end subroutine

  subroutine check(address, alignment)
    integer(8), value :: address
    integer, value :: alignment
    if (mod(address, int(alignment, 8)) /= 0) error stop 1
  end subroutine
end program
