! REQUIRES: libomptarget
! RUN: %rflang %offload -O0 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
! RUN: %rflang %offload -O2 %s && env OMP_TARGET_OFFLOAD=mandatory ./a.out
program main
  use, intrinsic :: iso_c_binding
  use omp_lib
  implicit none
  integer(c_size_t), parameter :: word = 4, zero = 0
  integer, target :: a(6)
  integer :: device, host
  device = omp_get_default_device()
  host = omp_get_initial_device()
  call addresses_of_mapped
  call own_memory
  call rectangles
contains
  subroutine double(x)
    integer :: x(:)
    !$omp target has_device_addr(x)
    x = 2 * x
    !$omp end target
  end subroutine

  subroutine add_one(address, n)
    type(c_ptr), value :: address
    integer, value :: n
    integer, pointer :: x(:)
    !$omp target is_device_ptr(address) private(x)
    call c_f_pointer(address, x, [n])
    x = x + 1
    !$omp end target
  end subroutine

  subroutine addresses_of_mapped
    type(c_ptr) :: address, there
    a = 3
    address = c_loc(a)
    if (c_associated(omp_get_mapped_ptr(address, device))) error stop 1
    !$omp target data map(tofrom: a)
    there = omp_get_mapped_ptr(address, device)
    if (.not. c_associated(there) .or. c_associated(there, address)) error stop 2
    !$omp target data use_device_addr(a)
    if (.not. c_associated(there, c_loc(a))) error stop 3
    call double(a)
    !$omp end target data
    !$omp target data use_device_ptr(address)
    if (.not. c_associated(there, address)) error stop 4
    call add_one(address, 6)
    !$omp end target data
    if (any(a /= 3) .or. .not. c_associated(address, c_loc(a))) error stop 5
    !$omp end target data
    if (any(a /= 7)) error stop 6
  end subroutine

  subroutine own_memory
    type(c_ptr) :: memory
    a = [1, 2, 3, 4, 5, 6]
    memory = omp_target_alloc(6 * word, device)
    if (omp_target_memcpy(memory, c_loc(a), 6 * word, zero, zero, device, host) /= 0) error stop 7
    call add_one(memory, 6)
    if (omp_target_memcpy(c_loc(a), memory, 2 * word, zero, 4 * word, host, device) /= 0) error stop 8
    if (any(a /= [6, 7, 3, 4, 5, 6])) error stop 9
    if (omp_target_associate_ptr(c_loc(a), memory, 6 * word, zero, device) /= 0) error stop 10
    !$omp target update from(a)
    if (any(a /= [2, 3, 4, 5, 6, 7])) error stop 11
    if (omp_target_disassociate_ptr(c_loc(a), device) /= 0) error stop 12
    if (omp_target_is_present(c_loc(a), device) /= 0) error stop 13
    call omp_target_free(memory, device)
  end subroutine

  ! The dimensions are in C's order.
  subroutine rectangles
    integer, target :: whole(4, 3), corner(2, 2)
    integer(c_size_t), parameter :: part(2) = 2, origin(2) = 0, start(2) = [1, 2], all(2) = [3, 4]
    type(c_ptr) :: memory
    integer :: i
    whole = reshape([(i, i = 1, 12)], shape(whole))
    memory = omp_target_alloc(4 * word, device)
    if (omp_target_memcpy_rect(memory, c_loc(whole), word, 2, part, origin, start, part, all, device, host) /= 0) &
      error stop 14
    if (omp_target_memcpy_async(c_loc(corner), memory, 4 * word, zero, zero, host, device, 0) /= 0) error stop 15
    !$omp taskwait
    if (any(corner /= whole(3:, 2:))) error stop 16
    call omp_target_free(memory, device)
  end subroutine
end program
