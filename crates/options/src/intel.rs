//! The common flags of Intel's compiler, each with what to write in its place.

/// A flag that ends in `*` stands for all that start so.
const FLAGS: &[(&[&str], &str)] = &[
    (&["-qopenmp", "-openmp", "-fiopenmp"], "'-fopenmp'"),
    (&["-qopenmp-simd"], "'-fopenmp-simd'"),
    (&["-r8", "-autodouble"], "'-fdefault-real-8 -fdefault-double-8'"),
    (&["-r16"], "'-fdefault-real-16'"),
    (
        &["-real-size", "-double-size"],
        "'-fdefault-real-8' or '-fdefault-real-16', with or without '-fdefault-double-8'",
    ),
    (&["-i8", "-integer-size"], "'-fdefault-integer-8'"),
    (&["-i4", "-r4", "-auto", "-automatic", "-traceback", "-nologo"], "the default, and needs no option"),
    (&["-fpp"], "'-cpp'"),
    (&["-nofpp"], "'-nocpp'"),
    (&["-free", "-FR", "-nofixed"], "'-ffree-form'"),
    (&["-fixed", "-FI", "-nofree"], "'-ffixed-form'"),
    (&["-extend-source", "-extend_source", "-132"], "'-ffixed-line-length=132'"),
    (&["-module"], "'-J'"),
    (&["-convert"], "'-fconvert='"),
    (&["-check", "-CB"], "'-fcheck='"),
    (&["-warn"], "'-Wall'"),
    (&["-stand", "-e03", "-e08", "-e18", "-e90", "-e95"], "'-std='"),
    (&["-implicitnone"], "'-fimplicit-none'"),
    (&["-save", "-noauto"], "'-fno-automatic'"),
    (&["-recursive"], "'-frecursive'"),
    (&["-zero"], "'-finit-local-zero'"),
    (&["-init=*", "-ftrapuv"], "'-finit-real=' or '-finit-local-zero'"),
    (&["-fpe0", "-fpe-all=0"], "'-ffpe-trap=invalid,zero,overflow'"),
    (&["-fp-model*", "-fp-speculation*"], "the default for precise results, or '-ffast-math' for fast ones"),
    (&["-heap-arrays"], "the default, of which '-fstack-arrays' is the opposite"),
    (&["-xHost", "-xhost", "-xHOST"], "'-march=native'"),
    (&["-xCORE-*", "-xAVX*", "-xSSE*", "-xCOMMON-*", "-ax*"], "'-march=', with the name of a processor"),
    (&["-ipo", "-ip"], "'-flto'"),
    (&["-fast"], "'-O3 -ffast-math -march=native -flto'"),
    (&["-qmkl*", "-mkl*"], "the '-L' and '-l' options that name that library"),
    (&["-qopt-report*"], "'-Rpass=.*' and '-Rpass-missed=.*'"),
    (&["-static-intel"], "the default, of which '-shared-libflangrt' is the opposite"),
    (&["-shared-intel"], "'-shared-libflangrt'"),
    (&["-vms"], "'-fdec'"),
    (&["-d-lines", "-d_lines"], "'-fd-lines-as-code'"),
    (
        &["-assume"],
        "one of '-fbackslash', '-fno-realloc-lhs', '-fno-underscoring' and '-fno-sign-zero'; RECL= always counts bytes",
    ),
];

pub(crate) fn our_spelling(argument: &str) -> Option<&'static str> {
    let matches = |flag: &&str| flag.strip_suffix('*').map_or(*flag == argument, |start| argument.starts_with(start));
    FLAGS.iter().find(|(flags, _)| flags.iter().any(matches)).map(|&(_, ours)| ours)
}
