! RUN: %rflang_fc1 -fdebug-dump-symbols %s | FileCheck %s
! CHECK: Module scope: sample
! CHECK-NEXT: limit, PARAMETER, PRIVATE: ObjectEntity type: INTEGER(8) init: 3_8
! CHECK-NEXT: work: Subprogram (values)
! CHECK-NEXT: Subprogram scope: work
! CHECK-NEXT: first: ObjectEntity (implicit) type: REAL(4) common: /pool/ offset=0
! CHECK-NEXT: second: ObjectEntity type: REAL(8) shape: 0:3 common: /pool/ offset=8
! CHECK-NEXT: values, INTENT(INOUT): ObjectEntity dummy type: CHARACTER(*,1) shape: 1:
! CHECK: IntrinsicModules scope:
! CHECK-NEXT: Module scope: iso_fortran_env, INTRINSIC
module sample
  use iso_fortran_env, only: int64
  integer(int64), parameter, private :: limit = 3
contains
  subroutine work(values)
    character(*), intent(inout) :: values(:)
    double precision second(0:limit)
    common /pool/ first, second
  end subroutine
end module
