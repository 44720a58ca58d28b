! The heat equation on a rod: MPI divides it between processes, and OpenMP divides each part between threads.
! docs/mpi.md says how to build and run it.
program cluster
  use, intrinsic :: iso_fortran_env, only: real64
  use mpi
  implicit none
  integer, parameter :: points = 6000, steps = 200
  real(real64), parameter :: pi = acos(-1.0_real64), rate = 0.25_real64, wave = 100*pi/(points + 1)
  real(real64), allocatable :: t(:), next(:)
  real(real64) :: decay, worst
  integer :: rank, ranks, left, right, first, last, i, step, provided, ierror

  ! Only the first thread of each process calls MPI.
  call MPI_Init_thread(MPI_THREAD_FUNNELED, provided, ierror)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, ierror)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks, ierror)
  left = merge(MPI_PROC_NULL, rank - 1, rank == 0)
  right = merge(MPI_PROC_NULL, rank + 1, rank == ranks - 1)

  ! This process's points, and one of each neighbour's. The ends of the rod stay at zero.
  first = rank*points/ranks + 1
  last = (rank + 1)*points/ranks
  allocate (t(first - 1:last + 1), next(first:last), source=0.0_real64)
  t(first:last) = [(sin(wave*i), i=first, last)]

  do step = 1, steps
    call shift(t(first), left, t(last + 1), right)
    call shift(t(last), right, t(first - 1), left)
    !$omp parallel do
    do i = first, last
      next(i) = t(i) + rate*(t(i - 1) - 2*t(i) + t(i + 1))
    end do
    t(first:last) = next
  end do

  ! A sine keeps its shape, and shrinks by the same factor in every step.
  decay = (1 - 4*rate*sin(wave/2)**2)**steps
  worst = 0
  !$omp parallel do reduction(max:worst)
  do i = first, last
    worst = max(worst, abs(t(i) - decay*sin(wave*i)))
  end do
  call MPI_Allreduce(MPI_IN_PLACE, worst, 1, MPI_DOUBLE_PRECISION, MPI_MAX, MPI_COMM_WORLD, ierror)
  if (rank == 0) print '(a,i0,a,f6.4,a,l1)', 'Processes: ', ranks, ', amplitude: ', decay, ', exact: ', worst < 1e-10_real64
  call MPI_Finalize(ierror)

contains

  subroutine shift(outgoing, destination, incoming, source)
    real(real64), intent(in) :: outgoing
    real(real64), intent(inout) :: incoming
    integer, intent(in) :: destination, source
    call MPI_Sendrecv(outgoing, 1, MPI_DOUBLE_PRECISION, destination, 0, incoming, 1, MPI_DOUBLE_PRECISION, source, 0, &
                      MPI_COMM_WORLD, MPI_STATUS_IGNORE, ierror)
  end subroutine
end program
