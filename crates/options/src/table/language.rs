//! What the source means: default kinds, extensions and OpenMP.

use crate::Error;
use crate::row::{Opt, keywords};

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

/// Each version that `-fopenmp-version=` takes, with its value of `_OPENMP`.
const OPENMP_DATES: &[(&str, u32)] = &[
    ("11", 199911),
    ("20", 200011),
    ("25", 200505),
    ("30", 200805),
    ("31", 201107),
    ("40", 201307),
    ("45", 201511),
    ("50", 201811),
    ("51", 202011),
    ("52", 202111),
    ("60", 202411),
];

#[derive(Clone, Debug)]
pub struct LanguageOptions {
    pub default_integer_8: bool,
    pub default_real_8: bool,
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
    pub convert: Option<Convert>,
    pub openmp: bool,
    /// Obey the SIMD directives even without `openmp`.
    pub openmp_simd: bool,
    pub concurrent_on_threads: bool,
    /// The value of `_OPENMP`.
    pub openmp_date: u32,
}

impl Default for LanguageOptions {
    fn default() -> LanguageOptions {
        LanguageOptions {
            default_integer_8: false,
            default_real_8: false,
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
            convert: None,
            openmp: false,
            openmp_simd: false,
            concurrent_on_threads: false,
            openmp_date: 201511,
        }
    }
}

impl LanguageOptions {
    /// Whether the program may start threads, for which it needs libomp.
    pub fn has_threads(&self) -> bool {
        self.openmp || self.concurrent_on_threads
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.default_double_8 && !self.default_real_8 {
            return Err(Error::Requires("-fdefault-double-8", "-fdefault-real-8"));
        }
        Ok(())
    }
}

pub(super) const ROWS: &[Opt] = &[
    Opt::forwarded(&["-fdefault-integer-8"], "Make default INTEGER and LOGICAL 8 bytes")
        .set(|o| o.language.default_integer_8 = true),
    Opt::forwarded(&["-fdefault-integer-4"], "Make default INTEGER and LOGICAL 4 bytes (the default)")
        .set(|o| o.language.default_integer_8 = false),
    Opt::forwarded(&["-fdefault-real-8"], "Make default REAL 8 bytes, and DOUBLE PRECISION 16")
        .set(|o| o.language.default_real_8 = true),
    Opt::forwarded(&["-fdefault-real-4"], "Make default REAL 4 bytes (the default)")
        .set(|o| o.language.default_real_8 = false),
    Opt::forwarded(&["-fdefault-double-8"], "Keep DOUBLE PRECISION 8 bytes under `-fdefault-real-8`")
        .set(|o| o.language.default_double_8 = true),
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
    Opt::forwarded(
        &["-fconvert=<order>"],
        "Byte order of unformatted files, set when compiling the main program: `native`, `little-endian`, \
         `big-endian`, `swap` or `unknown`",
    )
    .parse(|o, order| order.choose().map(|order| o.language.convert = Some(order)).ok_or(order.invalid())),
    Opt::forwarded(&["-f[no-]openmp"], "Obey OpenMP directives, read `!$` lines, define `_OPENMP` and link libomp")
        .toggle(|o, on| o.language.openmp = on),
    Opt::forwarded(&["-fopenmp=libomp"], "The same as `-fopenmp`").set(|o| o.language.openmp = true),
    Opt::forwarded(
        &["-fopenmp-version=<n>"],
        "Set `_OPENMP` for this version of OpenMP: 31, 45 (the default), 52, ...",
    )
    .parse(|o, version| {
        let known = OPENMP_DATES.iter().find(|(name, _)| *name == version.text);
        known.map(|&(_, date)| o.language.openmp_date = date).ok_or(version.unsupported())
    }),
    Opt::forwarded(&["-f[no-]openmp-simd"], "Obey the SIMD directives of OpenMP, even without `-fopenmp`")
        .toggle(|o, on| o.language.openmp_simd = on),
    Opt::forwarded(
        &["-fdo-concurrent-to-openmp=<where>"],
        "Run DO CONCURRENT on threads and link libomp (`host`), or on one thread (`none`, the default)",
    )
    .parse(|o, place| {
        o.language.concurrent_on_threads = match place.text {
            "host" => true,
            "none" => false,
            "device" => return Err(Error::NotImplemented(place.written())),
            _ => return Err(place.invalid()),
        };
        Ok(())
    }),
];
