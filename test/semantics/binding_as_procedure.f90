! A binding of an object that is not polymorphic may be passed, as flang lets it.
! RUN: %check_diagnostics %s -pedantic
module tools
  type :: tool
  contains
    procedure, nopass :: work
  end type
contains
  subroutine work()
  end subroutine

  subroutine run(action)
    procedure(work) :: action
    call action()
  end subroutine

  subroutine use_it(it)
    type(tool) :: it
    !PORTABILITY: the binding 'work' stands for its procedure [-Wbinding-as-procedure]
    call run(it%work)
  end subroutine
end module
