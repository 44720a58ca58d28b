! What each kind of device provides. `abi::device` describes them.
module device_primitives
  use, intrinsic :: iso_c_binding
  implicit none
  interface
    function device_teams() bind(c, name='rflang2_device_teams')
      integer(8) :: device_teams
    end function
    function device_threads() bind(c, name='rflang2_device_threads')
      integer(8) :: device_threads
    end function
    function device_position() bind(c, name='rflang2_device_position')
      integer(8) :: device_position
    end function
    function device_number() bind(c, name='rflang2_device_number')
      integer(8) :: device_number
    end function
    function device_nest(change) bind(c, name='rflang2_device_nest')
      integer, value :: change
      integer :: device_nest
    end function
    function device_seconds() bind(c, name='rflang2_device_seconds')
      real(8) :: device_seconds
    end function
    function device_take(bytes) bind(c, name='rflang2_device_take')
      import :: c_ptr
      integer(8), value :: bytes
      type(c_ptr) :: device_take
    end function
    subroutine device_give(memory) bind(c, name='rflang2_device_give')
      import :: c_ptr
      type(c_ptr), value :: memory
    end subroutine
    subroutine device_abort(message, status) bind(c, name='rflang2_device_abort')
      character :: message(*)
      integer, value :: status
    end subroutine
  end interface
end module
