! RUN: %check_diagnostics %s -pedantic
! A pair that the standard's rules refuse is an error only if some reference fits both.
module logging
  implicit none
  !PORTABILITY: the standard's rules do not distinguish 'plain' and 'titled' in the generic 'record'
  interface record
    module procedure plain, titled
  end interface
  !ERROR: the generic 'by_position' is ambiguous: one reference could fit 'plain' and 'numbered'
  interface by_position
    module procedure plain, numbered
  end interface
  !ERROR: the generic 'by_keyword' is ambiguous: one reference could fit 'titled' and 'reversed'
  interface by_keyword
    module procedure titled, reversed
  end interface
contains
  subroutine plain(item, level, flush)
    class(*) :: item
    integer :: level
    logical, optional :: flush
  end subroutine
  subroutine titled(title, item, level, flush)
    character(*) :: title
    class(*) :: item
    integer :: level
    logical, optional :: flush
  end subroutine
  subroutine numbered(title, number)
    character(*) :: title
    integer :: number
  end subroutine
  subroutine reversed(level, item, title)
    integer :: level
    real :: item
    character(*) :: title
  end subroutine
end module
