! RUN: %check_diagnostics %s -fdec
subroutine wrong
  structure /cell/
    !ERROR: 'few' has 3 elements, but 2 values
    integer few(3) /1, 2/
    !ERROR: 'one' takes only one value
    integer one /1, 2/
    union
      map
        !ERROR: a field of a UNION cannot be allocatable
        real, allocatable :: values(:)
      end map
    end union
  end structure
  !ERROR: 'n' is AUTOMATIC, so it cannot be saved, initialized or in COMMON
  integer, automatic :: n = 1
end

subroutine whole
  structure /cell/
    union
      map
        integer bits
      end map
    end union
  end structure
  record /cell/ c
  !ERROR: not yet implemented: a structure constructor for a type that has a UNION
  c = cell(1)
  print *, c
end
