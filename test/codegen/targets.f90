! REQUIRES: x86-registered-target, aarch64-registered-target, riscv-registered-target, powerpc-registered-target
! DEFINE: %{object} = -O1 -c %s -o out.o && llvm-readobj --file-headers out.o | FileCheck %s --check-prefix
! DEFINE: %{ir} = -S -emit-llvm %s -o - | FileCheck %s --check-prefix

! RUN: %rflang --target=x86_64-pc-windows-msvc %{object}=COFF
! RUN: %rflang --target=x86_64-pc-windows-msvc %{ir}=WINDOWS
! COFF: IMAGE_FILE_MACHINE_AMD64
! WINDOWS: define {{.*}}void @scaled(ptr sret([16 x i8]) align 8 %0, i64 %1, i16 %2)

! RUN: %rflang --target=arm64-apple-macosx %{object}=MACHO
! RUN: %rflang --target=arm64-apple-macosx %{ir}=DARWIN
! MACHO: Format: Mach-O arm64
! DARWIN: define [2 x double] @scaled([2 x float] %0, i16 signext %1)

! RUN: %rflang --target=riscv64-linux-gnu %{object}=RISCV-ELF
! RUN: %rflang --target=riscv64-linux-gnu %{ir}=FLAT
! RUN: %rflang --target=riscv64-linux-gnu -mabi=lp64 %{ir}=SOFT
! RISCV-ELF: EF_RISCV_FLOAT_ABI_DOUBLE
! FLAT: define {{.*}}{ double, double } @scaled(float %0, float %1, i16 signext %2)
! SOFT: define {{.*}}[2 x i64] @scaled(i64 %0, i16 signext %1)

! RUN: %rflang --target=powerpc64le-linux-gnu %{object}=POWER-ELF
! RUN: %rflang --target=powerpc64le-linux-gnu %{ir}=FLAT
! POWER-ELF: EM_PPC64

! RUN: %rflang --target=x86_64-linux-gnu -march=haswell -mtune=znver3 %{ir}=CPU
! CPU: "target-cpu"="haswell" "tune-cpu"="znver3"
! RUN: %rflang --target=aarch64-linux-gnu -march=armv8.2-a+sve %{ir}=FEATURES
! FEATURES: "target-features"="+v8.2a,{{.*}}+sve

! RUN: not %rflang_fc1 -target-cpu abacus -emit-obj %s -o out.o 2>&1 | FileCheck %s --check-prefix=BAD-CPU
! BAD-CPU: error: unknown target CPU 'abacus'
! RUN: not %rflang_fc1 -target-feature +beads -emit-obj %s -o out.o 2>&1 | FileCheck %s --check-prefix=BAD-FEATURE
! BAD-FEATURE: error: unknown target feature '+beads'
! RUN: not %rflang --target=x86_64-linux-gnu -mabi=lp64d -c %s 2>&1 | FileCheck %s --check-prefix=BAD-ABI
! BAD-ABI: error: the ABI 'lp64d' is not supported for the target
! RUN: not %rflang --target=i686-linux-gnu -c %s 2>&1 | FileCheck %s --check-prefix=NARROW
! NARROW: error: not yet implemented: compiling Fortran for the target 'i686

complex(8) function scaled(z, n) bind(c)
  complex, value :: z
  integer(2), value :: n
  scaled = z * n
end function
