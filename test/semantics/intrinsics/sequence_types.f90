! RUN: %check_diagnostics %s
! Two SEQUENCE types of one name are the same only if their components agree.
subroutine outer(first)
  type t
    sequence
    integer :: value
  end type
  type(t) :: first
contains
  subroutine same(second)
    type t
      sequence
      integer :: value
    end type
    type(t) :: second
    second = merge(first, second, .true.)
  end subroutine
  subroutine different(second)
    type t
      sequence
      real(8) :: value
    end type
    type(t) :: second
    !ERROR: argument 'fsource' of MERGE must be TYPE(t) like 'tsource', not TYPE(t)
    print *, merge(first, second, .true.)
  end subroutine
end subroutine
