! RUN: %run_program
! The subroutines of the runtime, with arguments of other kinds than the default and with gaps.
program system_kinds
  implicit none
  integer(1) :: tiny_count, tiny_rate
  integer(2) :: short_length, values(8)
  integer(4) :: rate, most
  integer(16) :: vast_length
  real(8) :: real_rate, seconds, grid(3, 4)
  character(3) :: text

  call system_clock(count_rate=rate, count_max=most)
  if (rate /= 1000 .or. most /= huge(most)) error stop 1
  call system_clock(count_rate=real_rate)
  if (real_rate /= 1d9) error stop 2
  ! So small a kind has no clock.
  call system_clock(tiny_count, tiny_rate)
  if (tiny_count /= -huge(tiny_count) .or. tiny_rate /= 0) error stop 3
  call cpu_time(seconds)
  if (seconds < 0) error stop 4
  call date_and_time(values=values)
  if (values(1) < 2000 .or. values(2) < 1 .or. values(2) > 12) error stop 5

  call get_command_argument(0_2, text, short_length)
  call get_command_argument(0_16, length=vast_length)
  if (len_trim(text) /= len(text) .or. short_length /= vast_length) error stop 6

  call random_seed
  grid = -1
  call random_number(grid(2, :))
  if (any(grid(2, :) < 0) .or. any(grid(2, :) >= 1) .or. any(grid(::2, :) /= -1)) error stop 7
  call random_number(seconds)
  if (seconds < 0 .or. seconds >= 1) error stop 8
end program
