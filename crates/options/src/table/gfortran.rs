//! Flags of gfortran's that build files carry, and that ask for what this compiler does anyway.

use crate::row::Opt;

pub(super) const ROWS: &[Opt] = &[
    Opt::driver(&["-f[no-]allow-argument-mismatch"], "Allow calls that disagree with an external procedure")
        .no_effect("they are always allowed"),
    Opt::driver(&["-fallow-invalid-boz"], "Allow BOZ constants where the standard does not")
        .no_effect("the common uses are always allowed"),
    Opt::driver(&["-fall-intrinsics"], "Offer the GNU intrinsics under any `-std=`").no_effect("they always exist"),
    Opt::driver(&["-f[no-]cray-pointer"], "Allow Cray pointers").no_effect("they are always allowed"),
    Opt::driver(&["-fallow-leading-underscore"], "Allow `_` at the start of a name").no_effect("it is always allowed"),
    Opt::driver(
        &["-ftrampoline-impl=<where>"],
        "Put the trampolines of internal procedures on the `stack` or the `heap`",
    )
    .no_effect("they never need an executable stack"),
    Opt::driver(&["-f[no-]dollar-ok"], "Allow `$` in names").no_effect("it is always allowed"),
    Opt::driver(&["-ffree-line-length-<n>", "-ffree-line-length=<n>"], "Allow free-form lines of <n> columns")
        .no_effect("free-form lines may have any length"),
    Opt::driver(&["-f[no-]frontend-optimize"], "Optimise array operations before LLVM does")
        .no_effect("`-O` decides that"),
    Opt::driver(&["-fmax-array-constructor=<n>", "-fmax-identifier-length=<n>"], "Raise a limit of gfortran's")
        .no_effect("the limits are far higher"),
    Opt::driver(&["-f[no-]protect-parens"], "Keep parentheses under `-ffast-math`").no_effect("they are always kept"),
    Opt::driver(&["-f[no-]range-check"], "Refuse constant expressions that overflow")
        .no_effect("overflow is a warning, and the result wraps around"),
    Opt::driver(
        &["-f[no-]external-blas", "-fexternal-blas64", "-fblas-matmul-limit=<n>", "-finline-matmul-limit=<n>"],
        "Choose how MATMUL is done",
    )
    .no_effect("large products use the runtime's blocked kernel"),
    Opt::driver(&["-f[no-]check-array-temporaries"], "Report packed arguments at run time")
        .no_effect("they are not reported"),
    Opt::driver(&["-f[no-]float-store", "-fexcess-precision=<style>"], "Round to a variable's own precision")
        .no_effect("x86-64 registers have no excess precision"),
    Opt::driver(&["-static-libquadmath"], "Link libquadmath statically")
        .no_effect("only a library that gfortran compiled needs it"),
    Opt::driver(&["-static-libstdc++"], "Link C++'s library statically")
        .no_effect("only a C++ driver adds that library"),
    Opt::driver(&["-C", "-CC"], "Keep comments in the output of `-E`").no_effect("those of Fortran are always kept"),
    Opt::driver(&["-mveclibabi=<name>"], "Call a library of vector functions").no_effect("`-fveclib=` does that"),
    Opt::driver(&["-nostdinc"], "Leave out the compiler's own directories of modules and headers")
        .no_effect("those that you name are searched first"),
    Opt::driver(
        &[
            "-f[no-]common",
            "-traditional",
            "-fdump-core",
            "-traditional-cpp",
            "-f[no-]single-precision-constant",
            "-grecord-gcc-switches",
            "-f[no-]var-tracking",
            "-f[no-]var-tracking-assignments",
            "-fmessage-length=<n>",
            "-f[no-]diagnostics-show-caret",
            "-ftree-vectorizer-verbose=<n>",
            "-mtls-dialect=<name>",
        ],
        "Settings of GCC's C compiler and reports",
    )
    .hidden()
    .no_effect("they have no counterpart"),
    Opt::driver(
        &[
            "-fno-openacc",
            "-fno-math-errno",
            "-fno-semantic-interposition",
            "-fasynchronous-unwind-tables",
            "-funwind-tables",
            "-fuse-linker-plugin",
            "-fno-sanitize-recover",
            "-fno-sanitize-recover=<list>",
            "-fdiagnostics-show-option",
            "-mfpmath=sse",
            "-fno-pack-derived",
            "-mieee-fp",
            "-malign-double",
            "-mno-omit-leaf-frame-pointer",
        ],
        "Switch off what is never on, or on what is never off",
    )
    .hidden()
    .no_effect("that is the default"),
];
