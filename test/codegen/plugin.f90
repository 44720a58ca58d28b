! REQUIRES: plugins, c++
! RUN: llvm-config --cxxflags > flags
! RUN: c++ @flags -shared -fPIC %root/examples/plugin/count_calls.cpp -o count.so
! RUN: %rflang -fpass-plugin=./count.so -c %s 2>&1 | FileCheck %s --check-prefix=O0
! RUN: %rflang_fc1 -O2 -fpass-plugin=./count.so -emit-obj %s -o out.o 2>&1 | FileCheck %s --check-prefix=O2
! RUN: cp count.so again.so
! RUN: %rflang -fpass-plugin=./count.so -fpass-plugin=./again.so -c %s 2>&1 | FileCheck %s --check-prefixes=O0,AGAIN

! RUN: not %rflang -fpass-plugin=./absent.so -fsyntax-only %s 2>&1 | FileCheck %s --check-prefix=ABSENT
! ABSENT: error: unable to load plugin './absent.so': '{{.*}}No such file
! RUN: echo 'int unrelated;' > plain.cpp
! RUN: c++ -shared plain.cpp -o plain.so
! RUN: not %rflang -fpass-plugin=./plain.so -c %s 2>&1 | FileCheck %s --check-prefix=PLAIN
! PLAIN: error: unable to load plugin './plain.so': 'it does not export llvmGetPassPluginInfo'
! RUN: c++ -shared -fPIC %S/Inputs/old_plugin.cpp -o old.so
! RUN: not %rflang -fpass-plugin=./old.so -c %s 2>&1 | FileCheck %s --check-prefix=OLD
! OLD: error: unable to load plugin './old.so': 'it was built for version 1 of LLVM's plugin interface

! O0: twice_: 2 calls
! AGAIN: twice_: 2 calls
! O2: twice_: 0 calls
subroutine twice(n)
  call bump(n)
  call bump(n)
end subroutine

subroutine bump(n)
  n = n + 1
end subroutine
