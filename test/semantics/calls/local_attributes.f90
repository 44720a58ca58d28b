! ASYNCHRONOUS or VOLATILE in a BLOCK construct is no characteristic of the procedure around it.
! RUN: %check_diagnostics %s
module m
  abstract interface
    subroutine plain(buffer)
      real :: buffer(*)
    end subroutine
  end interface
contains
  subroutine in_block(buffer)
    real :: buffer(*)
    block
      asynchronous :: buffer
      buffer(1) = 0
    end block
  end subroutine
  !NOTE: 'declared' is declared here
  subroutine declared(buffer)
    real, asynchronous :: buffer(*)
    buffer(1) = 0
  end subroutine
  subroutine user(strided)
    real, asynchronous :: strided(:)
    procedure(plain), pointer :: p
    p => in_block
    call in_block(strided)
    !ERROR: argument 'buffer' differs in ASYNCHRONOUS
    p => declared
  end subroutine
end module
