! RUN: %check_diagnostics %s
module labels
  type :: quiet
  contains
    procedure :: write_quiet
    generic :: write(formatted) => write_quiet
  end type
  type :: counted
  contains
    procedure :: write_counted
    generic :: write(formatted) => write_counted
  end type
  integer :: calls = 0
contains
  pure subroutine write_quiet(item, unit, iotype, v_list, iostat, iomsg)
    class(quiet), intent(in) :: item
    integer, intent(in) :: unit, v_list(:)
    character(*), intent(in) :: iotype
    integer, intent(out) :: iostat
    character(*), intent(inout) :: iomsg
    iostat = 0
  end subroutine
  subroutine write_counted(item, unit, iotype, v_list, iostat, iomsg)
    class(counted), intent(in) :: item
    integer, intent(in) :: unit, v_list(:)
    character(*), intent(in) :: iotype
    integer, intent(out) :: iostat
    character(*), intent(inout) :: iomsg
    calls = calls + 1
    iostat = 0
  end subroutine
  pure subroutine show(text)
    character(*), intent(out) :: text
    write(text, *) quiet()
    !WARNING: the defined input/output procedure 'write_counted' should be pure
    write(text, *) counted()
  end subroutine
end module
