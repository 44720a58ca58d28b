! Zeros take no room in the file, and more of them than Windows can load are refused.
! REQUIRES: windows
! RUN: %rflang -DN=20000000 %s -o main && ./main && find main.exe -size -20M | count 1
! RUN: not %rflang -DN=1500000000 %s -o main 2>&1 | FileCheck %s
! CHECK: the static data takes {{[0-9]+}} bytes, and Windows allows less than 2 GiB
real, save, volatile :: field(N)
field(N) = 1
if (field(1) /= 0) error stop
end
