! What works on arrays through their descriptors. `abi` describes the entry points.
module device_arrays
  use device_storage
  implicit none
  integer(1), parameter :: single_complex_code = 34
  type, bind(c) :: dimension
    integer(8) :: lower_bound, extent, stride
  end type
  type, bind(c) :: descriptor
    type(c_ptr) :: base
    integer(8) :: element_bytes
    integer :: version
    integer(1) :: rank, type_code, attribute, flags
    type(dimension) :: dimensions(15)
  end type
contains
  integer(8) function count_of(array)
    type(descriptor), target :: array
    count_of = product(max(array%dimensions(:array%rank)%extent, 0_8))
  end function

  ! `position` counts from zero, in array element order.
  type(c_ptr) function element(array, position)
    type(descriptor), target :: array
    integer(8), value :: position
    integer :: i
    element = array%base
    do i = 1, array%rank
      element = moved(element, mod(position, array%dimensions(i)%extent) * array%dimensions(i)%stride)
      position = position / array%dimensions(i)%extent
    end do
  end function

  integer function is_dense(array) bind(c, name='rflang2_is_contiguous')
    type(descriptor), target :: array
    integer(8) :: stride
    integer :: i
    is_dense = 1
    stride = array%element_bytes
    do i = 1, array%rank
      if (array%dimensions(i)%extent /= 1 .and. array%dimensions(i)%stride /= stride) is_dense = 0
      stride = stride * array%dimensions(i)%extent
    end do
    if (count_of(array) == 0) is_dense = 1
  end function

  subroutine gather(array, buffer) bind(c, name='rflang2_gather')
    type(descriptor), target :: array
    type(c_ptr), value :: buffer
    integer(8) :: i
    do i = 0, count_of(array) - 1
      call copy_bytes(moved(buffer, i * array%element_bytes), element(array, i), array%element_bytes)
    end do
  end subroutine

  subroutine scatter(array, buffer) bind(c, name='rflang2_scatter')
    type(descriptor), target :: array
    type(c_ptr), value :: buffer
    integer(1), pointer :: old(:), new(:)
    integer(8) :: i
    do i = 0, count_of(array) - 1
      call c_f_pointer(element(array, i), old, [array%element_bytes])
      call c_f_pointer(moved(buffer, i * array%element_bytes), new, [array%element_bytes])
      if (any(old /= new)) call copy_bytes(c_loc(old), c_loc(new), array%element_bytes)
    end do
  end subroutine

  subroutine multiply(result, a, b) bind(c, name='rflang2_matmul')
    type(c_ptr), value :: result
    type(descriptor), target :: a, b
    integer(8) :: rows, inner, i, j, k
    complex(8) :: total
    rows = a%dimensions(1)%extent
    inner = a%dimensions(2)%extent
    do j = 0, b%dimensions(2)%extent - 1
      do i = 0, rows - 1
        total = 0
        do k = 0, inner - 1
          total = total + number_at(element(a, i + k * rows), a) * number_at(element(b, k + j * inner), a)
        end do
        call put_number(moved(result, (i + j * rows) * a%element_bytes), a, total)
      end do
    end do
  end subroutine

  ! 1 for a real array, and 2 for a complex one.
  integer function parts_of(array)
    type(descriptor), target :: array
    parts_of = merge(2, 1, array%element_bytes == 16 .or. array%type_code == single_complex_code)
  end function

  complex(8) function number_at(address, like)
    type(c_ptr), value :: address
    type(descriptor), target :: like
    real(4), pointer :: single(:)
    real(8), pointer :: double(:)
    real(8) :: parts(2)
    call c_f_pointer(address, single, [parts_of(like)])
    call c_f_pointer(address, double, [parts_of(like)])
    parts = 0
    if (like%element_bytes == 4 * size(single)) parts(:size(single)) = single
    if (like%element_bytes == 8 * size(double)) parts(:size(double)) = double
    number_at = cmplx(parts(1), parts(2), 8)
  end function

  subroutine put_number(address, like, number)
    type(c_ptr), value :: address
    type(descriptor), target :: like
    complex(8), value :: number
    real(4), pointer :: single(:)
    real(8), pointer :: double(:)
    real(8) :: parts(2)
    call c_f_pointer(address, single, [parts_of(like)])
    call c_f_pointer(address, double, [parts_of(like)])
    parts = [number%re, number%im]
    if (like%element_bytes == 4 * size(single)) single = real(parts(:size(single)), 4)
    if (like%element_bytes == 8 * size(double)) double = parts(:size(double))
  end subroutine
end module
