//! Options of flang and gfortran that are known but have no implementation. Each is an error, so that no build relies on it unawares.

use crate::row::Opt;

pub(super) const ROWS: &[Opt] = &[
    Opt::driver(&["-fpack-derived", "-fopenmp-allocators", "-mfpmath=387"], "Options of gfortran's"),
    Opt::driver(&["-mwindows", "-mconsole"], "Choosing the subsystem of Windows"),
    Opt::both(&["-fopenacc"], "OpenACC"),
    Opt::both(&["-fdisable-real-10", "-fdisable-integer-2", "-fdisable-integer-16"], "Leaving out a kind").hidden(),
    Opt::both(
        &[
            "-fopenmp-target-debug",
            "-Xoffload-linker<triple>",
            "-gpulibc",
            "-munsafe-fp-atomics",
            "--rocm-path=<dir>",
            "--rocm-device-lib-path=<dir>",
            "-mcode-object-version=<n>",
            "-f[no-]atomic-fine-grained-memory",
            "-f[no-]atomic-remote-memory",
            "-f[no-]atomic-ignore-denormal-mode",
        ],
        "AMD's GPUs, and LLVM's libraries and linkers for devices",
    ),
    Opt::driver(
        &[
            "-msimd=<kind>",
            "-m[no-]lsx",
            "-m[no-]lasx",
            "-m[no-]div32",
            "-m[no-]frecipe",
            "-m[no-]lam-bh",
            "-m[no-]lamcas",
            "-m[no-]ld-seq-sa",
            "-m[no-]scq",
            "-m[no-]annotate-tablejump",
        ],
        "Options of LoongArch, for which there is no back end",
    ),
    Opt::fc1(
        &["-fembed-offload-object=<file>", "-fopenmp-host-ir-file-path <file>", "-fopenmp-is-target-device"],
        "flang's separate jobs for a device",
    ),
];
