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
        &[
            "-fno-f2c",
            "-fno-second-underscore",
            "-fsign-zero",
            "-fno-math-errno",
            "-fno-trapping-math",
            "-fno-stack-protector",
            "-fdiagnostics-show-option",
            "-mfpmath=sse",
        ],
        "Switch off what is never on, or on what is never off",
    )
    .hidden()
    .no_effect("that is the default"),
];
