//! What the source means: default kinds, extensions and OpenMP.

use crate::row::{Opt, Value, keywords};
use crate::{Error, Options, Tool};

keywords! {
    /// The byte order of unformatted files, by the value that `FORT_CONVERT` gets.
    Convert {
        Unknown = "unknown",
        Native = "native",
        LittleEndian = "little-endian",
        BigEndian = "big-endian",
        Swap = "swap",
    }
}

keywords! {
    /// What runs DO CONCURRENT.
    Concurrency {
        OneThread = "none",
        Threads = "host",
        Device = "device",
    }
}

/// Each version that `-fopenmp-version=` takes, with its value of `_OPENMP`.
const OPENMP_DATES: &[(&str, u32)] = &[
    ("31", 201107),
    ("40", 201307),
    ("45", 201511),
    ("50", 201811),
    ("51", 202011),
    ("52", 202111),
    ("60", 202411),
    ("61", 202411),
];
const OBSOLETE_OPENMP_VERSIONS: [&str; 4] = ["11", "20", "25", "30"];

keywords! {
    #[derive(Default)]
    OpenMpLibrary {
        #[default]
        Llvm = "libomp",
        /// It has the same interface.
        Intel = "libiomp5",
    }
}

keywords! {
    /// How much of an array has to be contiguous to be left where it is.
    #[derive(Default)]
    Contiguity {
        Whole = "whole",
        #[default]
        Innermost = "innermost",
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Repacking {
    pub is_on: bool,
    pub contiguity: Contiguity,
}

#[derive(Clone, Debug)]
pub struct LanguageOptions {
    pub default_integer_8: bool,
    /// Where it is not 4.
    pub default_real: Option<u8>,
    pub default_double_8: bool,
    pub large_sizes: bool,
    pub implicit_none: bool,
    pub implicit_none_external: bool,
    pub alternative_parameter: bool,
    pub logical_abbreviations: bool,
    pub xor_operator: bool,
    /// Local variables are saved, unless their procedure is RECURSIVE.
    pub save_all: bool,
    pub save_main_program: bool,
    pub recursive: bool,
    pub realloc_lhs: bool,
    pub many_images: bool,
    pub convert: Option<Convert>,
    pub repacking: Repacking,
    /// For FIR input.
    pub unsafe_cray_pointers: bool,
    pub unsigned: bool,
    pub openmp: bool,
    pub openmp_library: OpenMpLibrary,
    /// Obey the SIMD directives even without `openmp`.
    pub openmp_simd: bool,
    pub concurrency: Concurrency,
    /// The value of `_OPENMP`.
    pub openmp_date: u32,
}

impl Default for LanguageOptions {
    fn default() -> LanguageOptions {
        LanguageOptions {
            default_integer_8: false,
            default_real: None,
            default_double_8: false,
            large_sizes: false,
            implicit_none: false,
            implicit_none_external: false,
            alternative_parameter: false,
            logical_abbreviations: false,
            xor_operator: false,
            save_all: false,
            save_main_program: false,
            recursive: false,
            realloc_lhs: true,
            many_images: false,
            convert: None,
            repacking: Repacking::default(),
            unsafe_cray_pointers: false,
            unsigned: false,
            openmp: false,
            openmp_library: OpenMpLibrary::default(),
            openmp_simd: false,
            concurrency: Concurrency::OneThread,
            openmp_date: 201511,
        }
    }
}

impl LanguageOptions {
    /// Whether the program may start threads, for which it needs libomp.
    pub fn has_threads(&self) -> bool {
        self.openmp || self.concurrency != Concurrency::OneThread
    }
}

fn set_openmp_version(options: &mut Options, version: &Value<'_>) -> Result<(), Error> {
    let (text, (oldest, _)) = (version.text, OPENMP_DATES[0]);
    let (name, warning) = match text {
        _ if OBSOLETE_OPENMP_VERSIONS.contains(&text) => {
            (oldest, Some(format!("OpenMP version {text} is no longer supported, assuming version {oldest}")))
        }
        "61" => {
            let warning = "The specification for OpenMP version 61 is still under development; the syntax and semantics of \
                           new features may be subject to change";
            (text, Some(warning.to_owned()))
        }
        _ => (text, None),
    };
    let Some(&(_, date)) = OPENMP_DATES.iter().find(|known| known.0 == name) else {
        let valid: Vec<_> = OPENMP_DATES.iter().map(|known| known.0).collect();
        return Err(Error::OpenMpVersion { value: text.to_owned(), valid: valid.join(", ") });
    };
    options.language.openmp_date = date;
    options.warnings.extend(warning.filter(|_| version.tool == Tool::Fc1));
    Ok(())
}

pub(super) const ROWS: &[Opt] = &[
    Opt::forwarded(&["-f[no-]default-integer-8"], "Make default INTEGER and LOGICAL 8 bytes")
        .toggle(|o, on| o.language.default_integer_8 = on),
    Opt::forwarded(&["-fdefault-integer-4"], "Make default INTEGER and LOGICAL 4 bytes (the default)")
        .set(|o| o.language.default_integer_8 = false),
    Opt::forwarded(&["-f[no-]default-real-8"], "Make default REAL 8 bytes, and DOUBLE PRECISION 16")
        .toggle(|o, on| o.language.default_real = on.then_some(8)),
    Opt::forwarded(&["-fdefault-real-10"], "Make default REAL `real(10)`, and DOUBLE PRECISION 16 bytes")
        .set(|o| o.language.default_real = Some(10)),
    Opt::forwarded(&["-fdefault-real-16"], "Make default REAL and DOUBLE PRECISION 16 bytes")
        .set(|o| o.language.default_real = Some(16)),
    Opt::forwarded(&["-fdefault-real-4"], "Make default REAL 4 bytes (the default)")
        .set(|o| o.language.default_real = None),
    Opt::forwarded(&["-f[no-]default-double-8"], "Keep DOUBLE PRECISION 8 bytes under `-fdefault-real-8`")
        .toggle(|o, on| o.language.default_double_8 = on),
    Opt::forwarded(&["-flarge-sizes"], "Give SIZE, LEN and the other size inquiries 8-byte results")
        .set(|o| o.language.large_sizes = true),
    Opt::forwarded(&["-f[no-]implicit-none"], "Allow no implicit typing, unless an IMPLICIT statement asks for it")
        .toggle(|o, on| o.language.implicit_none = on),
    Opt::forwarded(&["-f[no-]implicit-none-ext"], "Allow no implicit external procedures")
        .toggle(|o, on| o.language.implicit_none_external = on),
    Opt::forwarded(&["-falternative-parameter-statement"], "Read `PARAMETER name = value`, with no parentheses")
        .set(|o| o.language.alternative_parameter = true),
    Opt::forwarded(&["-f[no-]logical-abbreviations"], "Allow `.N.`, `.A.`, `.O.`, `.X.`, `.T.` and `.F.`")
        .toggle(|o, on| o.language.logical_abbreviations = on),
    Opt::forwarded(&["-f[no-]xor-operator"], "Allow `.XOR.` for `.NEQV.`").toggle(|o, on| o.language.xor_operator = on),
    Opt::forwarded(&["-f[no-]automatic"], "Keep local variables on the stack (the default); the opposite saves them")
        .toggle(|o, on| o.language.save_all = !on),
    Opt::forwarded(&["-f[no-]save-main-program"], "Put all variables of the main program in static storage")
        .toggle(|o, on| o.language.save_main_program = on),
    Opt::forwarded(
        &["-f[no-]recursive"],
        "Keep local variables of over 64 KiB on the heap, not in static storage. Each call has its own either way",
    )
    .toggle(|o, on| o.language.recursive = on),
    Opt::forwarded(&["-fmax-stack-var-size=<bytes>"], "0 means `-fno-automatic`, and over 65536 `-frecursive`").parse(
        |o, bytes| {
            let bytes: u64 = bytes.number()?;
            o.language.save_all |= bytes == 0;
            o.language.recursive |= bytes > 65536;
            Ok(())
        },
    ),
    Opt::forwarded(&["-f[no-]realloc-lhs"], "Reallocate an allocatable on assignment (the default)")
        .toggle(|o, on| o.language.realloc_lhs = on),
    Opt::forwarded(&["-fcoarray", "-fcoarray=lib"], "Run on as many images as `mpirun` starts")
        .set(|o| o.language.many_images = true),
    Opt::forwarded(&["-fcoarray=single"], "Run on one image (the default)").set(|o| o.language.many_images = false),
    Opt::forwarded(&["-f[no-]repack-arrays"], "Work on a contiguous copy of an assumed-shape argument that has gaps")
        .toggle(|o, on| o.language.repacking.is_on = on),
    Opt::forwarded(
        &["-frepack-arrays-contiguity=<part>"],
        "Copy it if there are gaps in its `innermost` dimension (the default), or in the `whole`",
    )
    .parse(|o, part| part.choose().map(|part| o.language.repacking.contiguity = part).ok_or(part.unsupported())),
    Opt::forwarded(&["-f[no-]stack-repack-arrays"], "Put that copy on the stack")
        .no_effect("no array of unknown size goes on the stack"),
    Opt::forwarded(
        &["-f[no-]unsafe-cray-pointers"],
        "Allow for Cray pointees that overlap other variables, in FIR input. Fortran source always does",
    )
    .toggle(|o, on| o.language.unsafe_cray_pointers = on),
    Opt::forwarded(&["-f[no-]unsigned"], "Allow the type UNSIGNED").toggle(|o, on| o.language.unsigned = on),
    Opt::forwarded(&["-fdisable-real-3"], "Leave out `real(3)`")
        .hidden()
        .no_effect("only a program that names that kind has it"),
    Opt::forwarded(
        &["-fconvert=<order>"],
        "Byte order of unformatted files, set when compiling the main program: `native`, `little-endian`, \
         `big-endian`, `swap` or `unknown`",
    )
    .parse(|o, order| order.choose().map(|order| o.language.convert = Some(order)).ok_or(order.invalid())),
    Opt::both(&["-f[no-]openmp"], "Obey OpenMP directives, read `!$` lines, define `_OPENMP` and link libomp")
        .toggle(|o, on| o.language.openmp = on),
    Opt::both(&["-fopenmp=<library>"], "The same, with LLVM's `libomp` or Intel's `libiomp5`").parse(|o, name| {
        (o.language.openmp, o.language.openmp_library) = (true, name.choose().ok_or(name.unsupported())?);
        Ok(())
    }),
    Opt::forwarded(
        &["-fopenmp-version=<n>"],
        "Set `_OPENMP` for this version of OpenMP: 31, 45 (the default), 52, ...",
    )
    .parse(set_openmp_version),
    Opt::forwarded(&["-f[no-]openmp-simd"], "Obey the SIMD directives of OpenMP, even without `-fopenmp`")
        .toggle(|o, on| o.language.openmp_simd = on),
    Opt::forwarded(
        &["-fdo-concurrent-to-openmp=<where>"],
        "Run DO CONCURRENT on threads and link libomp (`host`), on a device (`device`), or on one thread (`none`, the default)",
    )
    .parse(|o, place| place.choose().map(|it| o.language.concurrency = it).ok_or(place.invalid())),
];
