module base
  implicit none
  integer, parameter :: wp = kind(1d0)
  type, abstract :: account
    real(wp) :: balance = 10
  contains
    procedure(change), deferred :: deposit
  end type
  abstract interface
    subroutine change(self, amount)
      import
      class(account), intent(inout) :: self
      real(wp), intent(in) :: amount
    end subroutine
  end interface
end module

module library
  use base, real_kind => wp
  private
  public :: savings, padded, apply, add, add_twice, primes, tally, settings, operator(.plus.), total, pair
  integer, parameter :: margin = 2, primes(*) = [2, 3, 5] * margin / 2
  integer :: hidden = 7, total
  common /counts/ before, tally
  integer :: before, tally
  namelist /settings/ total
  data total /100/
  type, extends(account) :: savings
  contains
    procedure :: deposit
  end type
  type :: pair(k)
    integer, kind :: k
    integer(k) :: values(margin) = k
  end type
  interface operator(.plus.)
    module procedure plus_hidden
  end interface
contains
  subroutine deposit(self, amount)
    class(savings), intent(inout) :: self
    real(real_kind), intent(in) :: amount
    self%balance = self%balance + amount
  end subroutine
  pure integer function width(text)
    character(*), intent(in) :: text
    width = len_trim(text) + margin
  end function
  function padded(text)
    use iso_fortran_env
    character(*), intent(in) :: text
    integer(int8), parameter :: extra = int16
    character(width(text) + extra) :: padded
    padded = text
  end function
  subroutine apply(action)
    call action(tally)
  end subroutine
  subroutine add(n)
    total = total + n
    return
  entry add_twice(n)
    total = total + 2 * n
  end subroutine
  integer function plus_hidden(n)
    integer, intent(in) :: n
    plus_hidden = n + hidden
  end function
end module
