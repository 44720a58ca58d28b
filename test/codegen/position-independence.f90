! REQUIRES: x86-registered-target
! DEFINE: %{compile} = %rflang --target=x86_64-linux-gnu -O1 %s
! RUN: %{compile} -fno-pic -S -o - | FileCheck %s --check-prefix=STATIC
! RUN: %{compile} -fPIE -S -o - | FileCheck %s --check-prefix=PIC
! RUN: %{compile} -fPIC -S -o - | FileCheck %s --check-prefix=PIC
! RUN: %{compile} -fPIC -fvisibility=hidden -S -o - | FileCheck %s --check-prefix=HIDDEN
! STATIC: movl $_QMcounterEtotal, %edi
! PIC: movq _QMcounterEtotal@GOTPCREL(%rip), %rdi
! HIDDEN: leaq _QMcounterEtotal(%rip), %rdi
! HIDDEN: .hidden _QMcounterEtotal

! RUN: %{compile} -fpie -S -emit-llvm -o - | FileCheck %s --check-prefix=FLAGS
! FLAGS: !{i32 8, !"PIC Level", i32 1}
! FLAGS: !{i32 7, !"PIE Level", i32 1}
! RUN: %{compile} -fno-pic -S -emit-llvm -o - | not grep Level
module counter
  integer :: total = 1
contains
  subroutine publish()
    call observe(total)
  end subroutine
end module
