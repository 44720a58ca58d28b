! RUN: %rflang -O2 -fprofile-generate=counts -S -emit-llvm %s -o - | FileCheck %s --check-prefix=COUNTERS
! COUNTERS-DAG: @__profc_classify_
! COUNTERS-DAG: c"counts/default_{{.}}m.profraw\00"
! RUN: not %rflang -O2 -fprofile-use=absent -c %s 2>&1 | FileCheck %s --check-prefix=ABSENT
! ABSENT: error: cannot read the profile 'absent'
! RUN: %rflang -O2 -fprofile-use -c %s 2>&1 | FileCheck %s --check-prefix=UNMERGED
! UNMERGED: warning: '.' has no 'default.profdata', so no profile is used
! RUN: not %rflang -O2 -fprofile-use=%s -c %s 2>&1 | FileCheck %s --check-prefix=DAMAGED
! DAMAGED: error: {{.*}}profile

! RUN: %rflang -O2 -fprofile-generate=counts %s -o program
! RUN: env -u LLVM_PROFILE_FILE ./program
! RUN: llvm-profdata merge counts -o counts/default.profdata
! RUN: %rflang -O2 -fprofile-use=counts -S -emit-llvm %s -o - | FileCheck %s
! CHECK: !"branch_weights", i32 10, i32 90}

do i = 1, 100
  call classify(i)
end do
end

subroutine classify(i)
  if (mod(i, 10) == 0) print *, i
end subroutine
