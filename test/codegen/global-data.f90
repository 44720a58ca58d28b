! REQUIRES: x86-registered-target
! The alignment and the visibility of storage that objects of other compilers may use or define.
! RUN: %rflang --target=x86_64-linux-gnu -fopenmp -fvisibility=hidden -S %s -o hidden.s
! RUN: FileCheck %s < hidden.s
! RUN: grep '\.hidden' hidden.s | sort | FileCheck %s --check-prefix=HIDDEN --implicit-check-not=.hidden

! An array of 16 bytes or more is aligned to 16 (psABI 3.1.2).
! CHECK-DAG: .comm four,16,16
! CHECK-DAG: .comm nine,36,16
! CHECK-DAG: .comm single_,16,16
! CHECK-DAG: .comm large_,800,16

! HIDDEN: .hidden _QMdata.has_changed
! HIDDEN: .hidden _QMdataEplain
! HIDDEN: .hidden _QMdataPtwice
! HIDDEN: .hidden five

! gfortran counts on a block being aligned for any vector, but nothing is assumed of one that another object defines.
! RUN: %rflang --target=x86_64-linux-gnu -S -emit-llvm %s -o - | FileCheck %s --check-prefix=IR
! IR-DAG: @five = global {{.*}}, align 16
! IR-DAG: @filled_ = global {{.*}}, align 64
! IR-DAG: @large_ = common global [800 x i8] zeroinitializer{{$}}
! A linker that optimises aligns a block only as far as is stated.
! RUN: %rflang --target=x86_64-linux-gnu -flto -S %s -o - | grep "@large_ = common global .*, align 8"
module data
  real, bind(c) :: four(4), nine(9), five(5) = 1
  integer :: plain, own
  real(8) :: a(50), b(50), pair(2)
  common /large/ a, b /single/ pair /each/ own
  !$omp threadprivate(/each/)
contains
  subroutine twice
    a = 2 * a
  end subroutine
end module

block data
  integer :: n
  common /filled/ n
  data n /1/
end block data
