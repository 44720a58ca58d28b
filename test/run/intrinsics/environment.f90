! RUN: %run_program
! Random numbers, clocks, commands, C addresses and the GNU procedures.
program environment
  use iso_c_binding
  implicit none
  integer, allocatable :: seed(:)
  integer :: n, status, values(8)
  integer(8) :: count, rate
  real :: first(3), again(2, 3), time, times(2)
  character(40) :: text
  integer, target :: storage(6)
  integer, pointer :: matrix(:, :), element
  type(c_ptr) :: address
  procedure(twice), pointer :: action

  call random_seed(size=n)
  allocate (seed(n))
  call random_seed(get=seed)
  call random_number(first)
  call random_seed(put=seed)
  again = -1
  call random_number(again(2, 1))
  call random_number(again(2, 2:))
  if (any(again(2, :) /= first) .or. any(again(1, :) /= -1) .or. any(first < 0 .or. first >= 1)) error stop 1
  deallocate (seed)

  call system_clock(count, rate)
  call cpu_time(time)
  call date_and_time(text, values=values)
  if (rate <= 0 .or. count < 0 .or. time < 0 .or. len_trim(text) /= 8 .or. values(2) > 12) error stop 2
  if (etime(times) < 0 .or. getpid() <= 0) error stop 3

  call get_command_argument(command_argument_count() + 1, text, n, status)
  if (text /= '' .or. n /= 0 .or. status <= 0) error stop 4
  call get_environment_variable('A_VARIABLE_THAT_IS_NOT_SET', status=status)
  if (status /= 1) error stop 5
  if (run('exit 3') /= 3 .or. run('exit 0', .true.) /= 0) error stop 6

  storage = [(n, n = 1, 6)]
  address = c_loc(storage)
  call c_f_pointer(address, matrix, [2, 3])
  call c_f_pointer(c_loc(storage(4)), element)
  if (matrix(1, 3) /= 5 .or. .not. associated(element, matrix(2, 2)) .or. loc(element) /= loc(storage) + 12) error stop 7
  if (.not. c_associated(address, c_loc(matrix)) .or. c_associated(address, c_loc(element))) error stop 8
  address = c_null_ptr
  if (c_associated(address) .or. c_associated(address, address)) error stop 9
  call c_f_procpointer(c_funloc(twice), action)
  if (action(4) /= 8) error stop 10
contains
  integer function run(command, wait)
    character(*), intent(in) :: command
    logical, intent(in), optional :: wait
    run = -1
    call execute_command_line(command, wait, run)
  end function

  integer(c_int) function twice(i) bind(c)
    integer(c_int), value :: i
    twice = 2*i
  end function
end program
