! RUN: %check_diagnostics %s -Wimplicit-save
!NOTE: first used here
subroutine first() bind(c, name='shared')
end subroutine
!ERROR: the binding label 'shared' is already that of 'first'
subroutine second() bind(c, name='shared')
end subroutine
! A binding label leaves the name free.
subroutine first()
  interface
    !WARNING: the interface of 'scale_by' does not match its definition
    subroutine scale_by(factor)
      integer :: factor
    end subroutine
  end interface
end subroutine
!NOTE: defined here
subroutine scale_by(factor)
  real :: factor
  !WARNING: 'total' is initialized only once, and keeps its value between calls
  real :: total = 1
  real, save :: meant = 1
  total = total * factor * meant
end subroutine
