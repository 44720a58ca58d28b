! It asks Linux about the pages, which an emulator maps in its own way.
! UNSUPPORTED: emulated
! RUN: %rflang -O2 %s -o program && ./program
! RUN: %rflang_fc1 -O2 -fno-huge-pages -fdebug-dump-ir-after=pages %s | not grep will_fill
! An array that is filled is advised to have huge pages. One of which only a corner is used is not.
program huge_pages
  implicit none
  integer, volatile :: n = 1500
  real(8), allocatable :: filled(:, :), corner(:, :)
  logical :: has_huge_pages
  inquire (file='/sys/kernel/mm/transparent_hugepage/enabled', exist=has_huge_pages)
  allocate (filled(n, n), corner(4*n, n))
  filled = 1
  corner(:n, :) = 2
  if (is_advised(loc(filled(1, n/2))) .neqv. has_huge_pages) error stop 1
  if (is_advised(loc(corner(1, n/2)))) error stop 2
  if (filled(n, n) + corner(n, n) /= 3) error stop 3
contains
  logical function is_advised(address)
    integer(8), intent(in) :: address
    character(500) :: line
    integer(8) :: start, finish
    integer :: unit, dash, status
    logical :: is_inside
    is_inside = .false.
    open (newunit=unit, file='/proc/self/smaps', action='read')
    do
      read (unit, '(a)') line
      if (is_inside .and. line(:8) == 'VmFlags:') exit
      dash = index(line(:index(line, ' ')), '-')
      if (dash == 0) cycle
      read (line(:dash - 1), '(z16)', iostat=status) start
      read (line(dash + 1:index(line, ' ')), '(z17)', iostat=status) finish
      is_inside = start <= address .and. address < finish
    end do
    close (unit)
    is_advised = index(line, ' hg') > 0
  end function
end program
