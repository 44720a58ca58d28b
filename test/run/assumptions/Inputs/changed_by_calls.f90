integer function across_a_subroutine(n)
  before = n
  call bump
  across_a_subroutine = n - before
end function

integer function across_a_function(n)
  integer, external :: bumped
  before = n
  if (bumped() < 0) error stop
  across_a_function = n - before
end function

integer function across_a_dummy_procedure(n, action)
  external :: action
  before = n
  call action
  across_a_dummy_procedure = n - before
end function

integer function stored_before_a_call(n)
  integer, external :: bumped
  n = 41
  stored_before_a_call = bumped()
  n = 0
end function
