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
    !ERROR: argument 'fsource' of MERGE must be TYPE(t) of 'outer' like 'tsource', not TYPE(t) of 'different'
    print *, merge(first, second, .true.)
    !ERROR: cannot assign TYPE(t) of 'outer' to TYPE(t) of 'different'
    second = first
  end subroutine
end subroutine
