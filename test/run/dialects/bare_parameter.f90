! In free form, PARAMETER needs no parentheses and no option, and the name keeps its own type.
! RUN: %run_program
parameter n = 2.5, x = 3
if (n /= 2 .or. x / 2 /= 1.5) error stop
end
