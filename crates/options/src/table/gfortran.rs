//! Flags of gfortran's that build files carry, and that ask for what this compiler does anyway.

use crate::row::Opt;

pub(super) const ROWS: &[Opt] = &[
    Opt::driver(&["-fallow-argument-mismatch"], "Allow calls that disagree with an external procedure")
        .no_effect("they are always allowed"),
    Opt::driver(&["-fallow-invalid-boz"], "Allow BOZ constants where the standard does not")
        .no_effect("the common uses are always allowed"),
    Opt::driver(&["-fall-intrinsics"], "Offer the GNU intrinsics under any `-std=`").no_effect("they always exist"),
    Opt::driver(&["-fcoarray", "-fcoarray=single"], "Allow coarrays, on one image").no_effect("that is the default"),
    Opt::driver(&["-fcray-pointer"], "Allow Cray pointers").no_effect("they are always allowed"),
    Opt::driver(&["-fdollar-ok"], "Allow `$` in names").no_effect("it is always allowed"),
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
        &["-fexternal-blas", "-fblas-matmul-limit=<n>", "-finline-matmul-limit=<n>"],
        "Choose how MATMUL is done",
    )
    .no_effect("large products use the runtime's blocked kernel"),
    Opt::driver(&["-fcheck-array-temporaries"], "Report packed arguments at run time")
        .no_effect("they are not reported"),
    Opt::driver(&["-f[no-]float-store", "-fexcess-precision=<style>"], "Round to a variable's own precision")
        .no_effect("x86-64 registers have no excess precision"),
    Opt::driver(&["-static-libquadmath"], "Link libquadmath statically").no_effect("it is never linked"),
    Opt::driver(&["-Wa,<args>"], "Hand <args> to the assembler").no_effect("objects are written without one"),
    Opt::driver(
        &[
            "-f[no-]common",
            "-traditional",
            "-traditional-cpp",
            "-f[no-]record-gcc-switches",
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
            "-fno-f2c",
            "-fno-second-underscore",
            "-fno-dec",
            "-fno-openacc",
            "-fsign-zero",
            "-falign-commons",
            "-fpad-source",
            "-frecord-marker=4",
            "-fno-math-errno",
            "-fno-semantic-interposition",
            "-fasynchronous-unwind-tables",
            "-funwind-tables",
            "-fuse-linker-plugin",
            "-fno-sanitize-recover",
            "-fno-sanitize-recover=<list>",
            "-fdiagnostics-show-option",
            "-mfpmath=sse",
            "-mieee-fp",
            "-malign-double",
            "-mno-omit-leaf-frame-pointer",
        ],
        "Switch off what is never on, or on what is never off",
    )
    .hidden()
    .no_effect("that is the default"),
    Opt::driver(
        &[
            "-f[no-]aggressive-function-elimination",
            "-f[no-]aggressive-loop-optimizations",
            "-f[no-]align-functions",
            "-falign-functions=<n>",
            "-f[no-]align-jumps",
            "-falign-jumps=<n>",
            "-f[no-]align-loops",
            "-falign-loops=<n>",
            "-f[no-]expensive-optimizations",
            "-f[no-]frontend-loop-interchange",
            "-f[no-]gcse",
            "-f[no-]gcse-las",
            "-f[no-]gcse-sm",
            "-f[no-]graphite",
            "-f[no-]graphite-identity",
            "-f[no-]inline-arg-packing",
            "-f[no-]inline-functions-called-once",
            "-f[no-]inline-small-functions",
            "-finline-limit=<n>",
            "-f[no-]ipa-cp",
            "-f[no-]ipa-pta",
            "-f[no-]ipa-sra",
            "-f[no-]ivopts",
            "-f[no-]loop-nest-optimize",
            "-f[no-]loop-strip-mine",
            "-f[no-]peel-loops",
            "-f[no-]predictive-commoning",
            "-f[no-]rename-registers",
            "-f[no-]schedule-insns",
            "-f[no-]schedule-insns2",
            "-f[no-]split-loops",
            "-f[no-]strength-reduce",
            "-f[no-]tracer",
            "-f[no-]tree-loop-if-convert",
            "-f[no-]tree-loop-im",
            "-f[no-]tree-loop-optimize",
            "-f[no-]tree-pre",
            "-f[no-]unswitch-loops",
            "-f[no-]variable-expansion-in-unroller",
            "-fvect-cost-model=<model>",
            "-f[no-]web",
            "-f[no-]whole-file",
            "-fwhole-program",
            "--param=<setting>",
            "--param <setting>",
        ],
        "Tune one of GCC's passes",
    )
    .hidden()
    .no_effect("LLVM has other passes, which `-O` chooses"),
];
