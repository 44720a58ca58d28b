! The kind of the arguments of SYSTEM_CLOCK chooses the clock.
! RUN: %run_program
implicit none
integer(4) :: short_count, short_rate, short_most
integer(8) :: first, second, rate, most
real(8) :: real_rate
call system_clock(short_count, short_rate, short_most)
call system_clock(first, rate, most)
call system_clock(second, real_rate)
if (short_count < 0 .or. short_count > short_most .or. most <= short_most) error stop 1
if (rate <= short_rate .or. real_rate /= rate .or. second < first) error stop 2
end
