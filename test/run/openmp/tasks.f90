! REQUIRES: libomp
! RUN: %run_program -fopenmp
program tasks
  use omp_lib
  implicit none
  integer :: threads, answer
  do threads = 1, 4, 3
    call omp_set_num_threads(threads)
    !$omp parallel
    !$omp single
    answer = fibonacci(15)
    call chain()
    call outlive_creator()
    call loops(100)
    !$omp end single
    !$omp end parallel
    if (answer /= 610) error stop 1
  end do
contains
  recursive integer function fibonacci(n) result(f)
    integer, value :: n
    integer :: a, b
    f = n
    if (n < 2) return
    !$omp task shared(a) final(n < 5)
    a = fibonacci(n - 1)
    !$omp end task
    !$omp task shared(b) if(n > 8) untied priority(1)
    b = fibonacci(n - 2)
    !$omp end task
    !$omp taskyield
    !$omp taskwait
    f = a + b
  end function

  subroutine chain()
    integer :: links(0:50), i
    links = 0
    do i = 1, 50
      !$omp task shared(links) depend(in: links(i - 1)) depend(out: links(i))
      links(i) = links(i - 1) + i
      !$omp end task
    end do
    !$omp taskwait
    if (links(50) /= 1275) error stop 2
  end subroutine

  subroutine outlive_creator()
    integer :: results(8), i
    !$omp taskgroup
    do i = 1, 8
      call spawn(i, results)
    end do
    !$omp end taskgroup
    if (any(results /= [(i * i + 2 * i + 3, i = 1, 8)])) error stop 3
  end subroutine

  subroutine spawn(i, results)
    integer, value :: i
    integer :: results(8)
    integer, allocatable :: list(:)
    character(i) :: text
    complex(8) :: z
    integer :: fixed(3)
    allocate (list(i), source=i)
    text = repeat('x', i)
    z = cmplx(0, i, 8)
    fixed = 1
    !$omp task shared(results)
    results(i) = sum(list) + len_trim(text) + int(z%im) + sum(fixed)
    !$omp end task
    list = -1; text = ''; z = 0; fixed = -1
  end subroutine

  subroutine loops(n)
    integer, intent(in) :: n
    integer :: hits(n), run(n), i, j, length, total
    hits = 0; length = 0; total = 0
    !$omp taskloop shared(hits, run) grainsize(7) firstprivate(length) lastprivate(i)
    do i = 1, n
      hits(i) = hits(i) + 1
      length = length + 1
      run(i) = length
    end do
    if (i /= n + 1 .or. maxval(run) >= 14 .or. count(run == 1) /= count(run == 7)) error stop 4
    !$omp taskloop shared(hits) num_tasks(3) collapse(2) nogroup
    do j = 0, 9
      do i = 1, n / 10
        hits(j * n / 10 + i) = hits(j * n / 10 + i) + 1
      end do
    end do
    !$omp taskwait
    !$omp taskloop reduction(+: total) shared(hits)
    do i = 1, n
      total = total + hits(i)
    end do
    if (any(hits /= 2) .or. total /= 2 * n) error stop 5
  end subroutine
end program
