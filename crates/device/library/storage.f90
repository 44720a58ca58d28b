! The device's heap. `abi` describes the entry points.
module device_storage
  use device_ending
  implicit none
  ! Before each block come its size and this word, which mapped data lacks.
  integer(8), parameter :: seal = int(z'7266646576696365', 8), header_size = 16
contains
  function moved(address, bytes)
    type(c_ptr), value :: address
    integer(8), value :: bytes
    type(c_ptr) :: moved
    moved = transfer(transfer(address, bytes) + bytes, address)
  end function

  function try_allocate(bytes) result(memory) bind(c, name='rflang2_try_allocate')
    integer(8), value :: bytes
    type(c_ptr) :: memory
    integer(8), pointer :: header(:)
    memory = c_null_ptr
    if (bytes >= 0 .and. bytes <= huge(bytes) - header_size) memory = device_take(bytes + header_size)
    if (.not. c_associated(memory)) return
    call c_f_pointer(memory, header, [2])
    header(1) = bytes
    header(2) = seal
    memory = moved(memory, header_size)
  end function

  function allocate_bytes(bytes, place) result(memory) bind(c, name='rflang2_allocate')
    integer(8), value :: bytes
    character, intent(in) :: place(*)
    type(c_ptr) :: memory
    memory = try_allocate(bytes)
    if (c_associated(memory)) return
    call check_failed(place, 'cannot allocate {} bytes; LIBOMPTARGET_HEAP_SIZE sets the size of a GPU''s heap' // c_null_char, &
      bytes, 0_8, 0_8)
  end function

  integer(8) function size_of(memory)
    type(c_ptr), value :: memory
    integer(8), pointer :: header(:)
    call c_f_pointer(moved(memory, -header_size), header, [2])
    if (header(2) /= seal) then
      call device_abort('runtime error on the device: mapped data cannot be deallocated or change its shape' // c_null_char, &
        error_status)
    end if
    size_of = header(1)
  end function

  subroutine free_bytes(memory) bind(c, name='rflang2_free')
    type(c_ptr), value :: memory
    if (.not. c_associated(memory)) return
    if (size_of(memory) >= 0) call device_give(moved(memory, -header_size))
  end subroutine

  subroutine free_sized(memory, bytes) bind(c, name='rflang2_free_sized')
    type(c_ptr), value :: memory
    integer(8), value :: bytes
    call free_bytes(memory)
  end subroutine

  subroutine quarantine(memory, bytes, death) bind(c, name='rflang2_quarantine')
    type(c_ptr), value :: memory
    integer(8), value :: bytes
    integer, value :: death
    call free_bytes(memory)
  end subroutine

  subroutine copy_bytes(to, from, bytes)
    type(c_ptr), value :: to, from
    integer(8), value :: bytes
    integer(1), pointer :: old(:), new(:)
    integer(8) :: i
    call c_f_pointer(from, old, [bytes])
    call c_f_pointer(to, new, [bytes])
    do i = 1, bytes
      new(i) = old(i)
    end do
  end subroutine

  function reallocate(old, bytes, place) result(memory) bind(c, name='rflang2_reallocate')
    type(c_ptr), value :: old
    integer(8), value :: bytes
    character, intent(in) :: place(*)
    type(c_ptr) :: memory
    memory = allocate_bytes(bytes, place)
    if (c_associated(old)) call copy_bytes(memory, old, min(bytes, size_of(old)))
    call free_bytes(old)
  end function

  function grow(old, bytes, place) result(memory) bind(c, name='rflang2_grow')
    type(c_ptr), value :: old
    integer(8), value :: bytes
    character, intent(in) :: place(*)
    type(c_ptr) :: memory
    memory = old
    if (c_associated(old)) then
      if (size_of(old) >= bytes) return
    end if
    memory = reallocate(old, bytes + bytes / 2, place)
  end function
end module
