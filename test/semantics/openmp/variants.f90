! RUN: %check_diagnostics %s -fopenmp
module variants
  logical :: is_on
contains
  subroutine base(x)
    !ERROR: 'absent' is not a procedure
    !$omp declare variant(absent) match(construct={parallel})
    !ERROR: 'other' cannot be a variant of 'base': it has 0 arguments, not 1
    !$omp declare variant(other) match(construct={parallel})
    !ERROR: a score cannot be negative
    !$omp declare variant(same) match(implementation={vendor(score(-1): llvm)})
    !ERROR: not yet implemented: in the condition of DECLARE VARIANT, a variable of a procedure
    !$omp declare variant(same) match(user={condition(x > 0)})
    !ERROR: it needs one more argument of OMP_INTEROP_KIND for each item of APPEND_ARGS
    !$omp declare variant(same) match(construct={dispatch}) append_args(interop(target))
  end subroutine
  subroutine same(y)
  end subroutine
  subroutine other()
  end subroutine
  subroutine constructs(n)
    !ERROR: DISPATCH must be followed by a CALL, or by the assignment of a function's result
    !$omp dispatch
    n = 1
    !$omp dispatch device(1)
    !ERROR: an alternate return cannot leave a DISPATCH construct that has DEVICE
    call elsewhere(*20)
20  continue
    !ERROR: PARALLEL DO needs one DO loop here
    !$omp metadirective when(user={condition(.true.)}: parallel do)
    n = 2
    !ERROR: not yet implemented: a METADIRECTIVE that chooses at run time, around a label or a saved variable
    !$omp metadirective when(user={condition(is_on)}: parallel do)
    do 10 i = 1, n
10  continue
  end subroutine
end module
