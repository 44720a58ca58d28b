! It compares with Unix's utilities.
! UNSUPPORTED: windows
! RUN: %run_program
! The GNU procedures that ask the system, checked against its utilities and against each other.
program gnu_system
  implicit none
  call users
  call files
  call clocks
  call storage
contains
  function output_of(command) result(line)
    character(*), intent(in) :: command
    character(100) :: line
    call execute_command_line(command // ' > answer')
    open (10, file='answer')
    read (10, '(a)') line
    close (10, status='delete')
  end function

  subroutine users
    character(100) :: text
    character(0) :: nothing
    integer :: status
    write (text, '(i0)') getuid()
    if (text /= output_of('id -ru')) error stop 1
    write (text, '(i0)') getgid()
    if (text /= output_of('id -rg')) error stop 2
    call getlog(text)
    if (text /= output_of('(id -un 2> /dev/null | grep -v "^[0-9]*$" || echo)')) error stop 3
    call hostnm(text, status)
    if (text /= output_of('uname -n') .or. status /= 0) error stop 4
    if (hostnm(nothing) == 0) error stop 5
    if (kill(getpid(), 0) /= 0 .or. kill(getpid(), -1) == 0) error stop 6
  end subroutine

  subroutine files
    integer :: old, status, link_values(13), file_values(13)
    character(40) :: text
    call umask(int(o'027'), old)
    open (10, file='data', status='new')
    write (10, '(a)') 'seven!'
    close (10)
    if (umask(old) /= int(o'027')) error stop 11
    call symlnk('data', 'soft', status)
    if (status /= 0 .or. symlnk('data', 'soft') == 0 .or. link('data', 'hard') /= 0) error stop 12
    call lstat('soft', link_values)
    call stat('soft', file_values)
    if (link_values(8) /= len('data') .or. file_values(8) /= 7 .or. file_values(4) /= 2) error stop 13
    if (iand(file_values(3), int(o'777')) /= int(o'640') .or. access('data', 'x') == 0) error stop 14
    call chmod('data', 'u+x', status)
    if (status /= 0 .or. access('data', 'X') /= 0 .or. access('data', '?') /= -1) error stop 15
    if (chmod('data', 'nonsense') == 0 .or. fstat(77, file_values) == 0) error stop 16
    call unlink('data')
    call unlink('soft')
    call unlink('hard')
    status = lstat('soft', link_values)
    call gerror(text)
    if (status /= 2 .or. ierrno() /= 2 .or. text /= 'No such file or directory') error stop 17
  end subroutine

  subroutine clocks
    integer :: before(8), after(8), day(3), hour(3), fields(9)
    integer(8) :: first, last
    real :: seconds, used(2), total, since_start(2)
    ! Until no second begins between the readings.
    do
      call date_and_time(values=before)
      call idate(day)
      call itime(hour)
      call ltime(time(), fields)
      seconds = secnds(0.0)
      call date_and_time(values=after)
      if (all(before(:7) == after(:7))) exit
    end do
    if (any(day /= before(3:1:-1)) .or. any(hour /= before(5:7))) error stop 21
    if (any(fields(:6) /= [before(7:5:-1), before(3), before(2) - 1, before(1) - 1900])) error stop 22
    if (abs(seconds - 0.5 - dot_product(hour, [3600, 60, 1])) > 0.6) error stop 23

    first = mclock()
    call dtime(used, total)
    if (abs(total - sum(used)) > 1e-3) error stop 24
    total = total + dtime(used)
    if (any(used < 0)) error stop 25
    if (total > etime(since_start) + 1e-3) error stop 26
    last = mclock8()
    if (first < 0 .or. last < first) error stop 27
  end subroutine

  subroutine storage
    integer :: cells(3), n
    real :: first
    pointer (address, cells)
    address = malloc(sizeof(cells))
    cells = [(n, n = 1, 3)]
    if (sum(cells) /= 6) error stop 31
    call free(address)
    first = ran(5)
    if (first /= rand(5)) error stop 32
  end subroutine
end program
