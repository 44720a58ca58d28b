//! Optimisation and code generation.

use super::float::{ComplexRange, take_all_liberties};
use crate::row::{Opt, Value, keywords};
use crate::{Error, Options, Tool};

keywords! {
    #[derive(Default)]
    OptLevel {
        #[default]
        O0 = "0",
        O1 = "1" | "" | "g",
        O2 = "2",
        O3 = "3",
        Size = "s",
        MinSize = "z",
    }
}

keywords! {
    Lto {
        Full = "full" | "auto" | "jobserver",
        Thin = "thin",
    }
}

keywords! {
    #[derive(Default)]
    DebugInfo {
        #[default]
        None = "none",
        LineDirectives = "line-directives-only",
        LineTables = "line-tables-only",
        Full = "standalone",
    }
}

keywords! {
    /// A library of vector versions of the mathematical functions.
    VectorLibrary {
        None = "none" | "NoLibrary",
        Glibc = "glibc",
        Libmvec = "libmvec" | "LIBMVEC",
        Svml = "SVML",
        Sleef = "SLEEF",
        ArmPl = "ArmPL",
        AmdLibm = "AMDLIBM",
        Massv = "MASSV",
        Accelerate = "Accelerate",
        DarwinLibsystem = "Darwin_libsystem_m",
    }
}

keywords! {
    #[derive(Default)]
    Visibility {
        #[default]
        Default = "default",
        Hidden = "hidden" | "internal",
        Protected = "protected",
    }
}

#[derive(Clone, Debug, Default)]
pub struct CodegenOptions {
    pub level: Option<OptLevel>,
    pub unroll_loops: Option<bool>,
    pub interchange_loops: Option<bool>,
    pub fuse_loops: Option<bool>,
    pub block_loops: Option<bool>,
    pub jam_loops: Option<bool>,
    pub distribute_loops: Option<bool>,
    pub module_inlining: Option<bool>,
    pub huge_pages: Option<bool>,
    pub version_loops: Option<bool>,
    pub prefetch: Option<bool>,
    pub vectorize_loops: Option<bool>,
    pub vectorize_slp: Option<bool>,
    pub vector_library: Option<VectorLibrary>,
    pub no_inlining: bool,
    pub no_tail_calls: bool,
    pub no_strict_aliasing: bool,
    pub stack_arrays: bool,
    pub complex_range: ComplexRange,
    pub lto: Option<Lto>,
    pub fat_objects: bool,
    pub lto_partitions: Option<u32>,
    /// The directory for the profile, empty for the current one.
    pub profile_generate: Option<String>,
    pub profile_use: Option<String>,
    pub gprof: bool,
    pub coverage: bool,
    pub coverage_notes: Option<String>,
    pub wrapping_integers: bool,
    pub exceptions: bool,
    pub no_plt: bool,
    pub function_sections: bool,
    pub data_sections: bool,
    /// Each old prefix of paths in debug information, with its replacement.
    pub prefix_map: Vec<(String, String)>,
    pub no_underscoring: bool,
    pub visibility: Visibility,
    pub debug_info: DebugInfo,
    pub dwarf_version: Option<u8>,
    pub verbose_asm: bool,
    pub dependent_libraries: Vec<String>,
    pub builtin_bitcode: Vec<String>,
    pub linked_bitcode: Vec<String>,
    /// Shared libraries to open before all else.
    pub loaded_libraries: Vec<String>,
    pub plugins: Vec<String>,
    pub debug_pass_manager: bool,
    pub llvm_arguments: Vec<String>,
    pub mlir_arguments: Vec<String>,
}

fn set_level(options: &mut Options, level: &Value<'_>) -> Result<(), Error> {
    options.codegen.level = Some(match level.choose() {
        Some(known) => known,
        // As in flang, it is `-fc1` that refuses it.
        None if level.tool == Tool::Driver && level.number::<u32>().is_err() => {
            options.forwarded.push(level.written());
            return Ok(());
        }
        None => match level.number::<u32>()? {
            small @ 0..=3 => [OptLevel::O0, OptLevel::O1, OptLevel::O2, OptLevel::O3][small as usize],
            _ => {
                options.warnings.push(format!("{} is equivalent to -O3", level.written()));
                OptLevel::O3
            }
        },
    });
    Ok(())
}

fn set_fast(options: &mut Options) {
    options.codegen.level = Some(OptLevel::O3);
    options.codegen.stack_arrays = true;
    take_all_liberties(options, "-Ofast");
    options.warnings.push(
        "argument '-Ofast' is deprecated; use '-O3 -ffast-math -fstack-arrays' for the same behavior, or \
         '-O3 -fstack-arrays' for results that conform"
            .to_owned(),
    );
}

fn set_dwarf_version(options: &mut Options, version: &Value<'_>) -> Result<(), Error> {
    options.codegen.dwarf_version =
        Some(version.number().ok().filter(|n| (2..=6).contains(n)).ok_or(version.invalid())?);
    Ok(())
}

pub(super) const OPTIMISATION: &[Opt] = &[
    Opt::both(
        &["-O<level>"],
        "Optimise at level `0` (the default) to `3`, for size (`s`, `z`) or for debugging (`g`). `-O` is `-O1`",
    )
    .parse(set_level),
    Opt::both(&["-Ofast"], "Deprecated: `-O3 -ffast-math -fstack-arrays`").set(set_fast),
    Opt::forwarded(&["-f[no-]unroll-loops", "-funroll-all-loops"], "Unroll loops (the default from `-O2`)")
        .toggle(|o, on| o.codegen.unroll_loops = Some(on)),
    Opt::forwarded(
        &["-f[no-]loop-interchange", "-f[no-]tree-loop-linear"],
        "Swap nested loops where that improves locality (the default from `-O2`). Given, it adds LLVM's pass too",
    )
    .toggle(|o, on| o.codegen.interchange_loops = Some(on)),
    Opt::forwarded(&["-f[no-]loop-block"], "Run loop nests in blocks that fit the cache (the default from `-O2`)")
        .toggle(|o, on| o.codegen.block_loops = Some(on)),
    Opt::forwarded(&["-f[no-]loop-unroll-and-jam"], "Run iterations of an outer loop together (the default from `-O2`)")
        .toggle(|o, on| o.codegen.jam_loops = Some(on)),
    Opt::forwarded(
        &["-f[no-]tree-loop-distribution"],
        "Give elementary functions a loop of their own that can be vectorised (the default from `-O2`)",
    )
    .toggle(|o, on| o.codegen.distribute_loops = Some(on)),
    Opt::forwarded(
        &["-f[no-]module-inlining"],
        "Put short procedures in module files, and inline those that are there (the default from `-O1`)",
    )
    .toggle(|o, on| o.codegen.module_inlining = Some(on)),
    Opt::forwarded(&["-f[no-]huge-pages"], "Ask for huge pages before a large array is filled (the default from `-O2`)")
        .toggle(|o, on| o.codegen.huge_pages = Some(on)),
    Opt::forwarded(
        &["-f[no-]experimental-loop-fusion"],
        "Fuse adjacent loops (the default from `-O2`). Given, it adds LLVM's pass too",
    )
    .toggle(|o, on| o.codegen.fuse_loops = Some(on)),
    Opt::driver(&["-f[no-]vectorize", "-f[no-]tree-vectorize", "-f[no-]tree-loop-vectorize"], "Vectorise loops (the default from `-O2`)")
        .toggle(|o, on| o.codegen.vectorize_loops = Some(on)),
    Opt::driver(&["-f[no-]slp-vectorize", "-f[no-]tree-slp-vectorize"], "Vectorise straight-line code (the default from `-O2`)")
        .toggle(|o, on| o.codegen.vectorize_slp = Some(on)),
    Opt::fc1(&["-[no-]vectorize-loops"], "Vectorise loops").toggle(|o, on| o.codegen.vectorize_loops = Some(on)),
    Opt::fc1(&["-[no-]vectorize-slp"], "Vectorise straight-line code")
        .toggle(|o, on| o.codegen.vectorize_slp = Some(on)),
    Opt::forwarded(
        &["-fveclib=<library>"],
        "Call vector mathematics from `glibc` (the default on x86-64 with glibc: the functions of its version 2.22), `libmvec` \
         (also TAN, which needs glibc 2.35), `SVML`, `SLEEF`, `ArmPL`, `AMDLIBM`, `MASSV`, `Accelerate`, `Darwin_libsystem_m` or `none`",
    )
    .parse(|o, name| name.choose().map(|library| o.codegen.vector_library = Some(library)).ok_or(name.invalid())),
    Opt::forwarded(&["-f[no-]inline", "-f[no-]inline-functions"], "Inline procedures (the default from `-O1`)")
        .toggle(|o, on| o.codegen.no_inlining = !on),
    Opt::forwarded(&["-f[no-]optimize-sibling-calls"], "Turn a procedure's last call into a jump (the default from `-O1`)")
        .toggle(|o, on| o.codegen.no_tail_calls = !on),
    Opt::forwarded(&["-f[no-]strict-aliasing"], "Assume that pointers to different types do not overlap (the default)")
        .toggle(|o, on| o.codegen.no_strict_aliasing = !on),
    Opt::both(&["-f[no-]stack-arrays"], "Put local and temporary arrays of constant size on the stack, however large")
        .toggle(|o, on| o.codegen.stack_arrays = on),
    Opt::forwarded(&["-f[no-]version-loops-for-stride"], "Vectorise loops with unknown strides in a version for stride 1 (the default)")
        .toggle(|o, on| o.codegen.version_loops = Some(on)),
    Opt::forwarded(&["-f[no-]prefetch-loop-arrays"], "On x86, prefetch the arrays that a loop fills side by side (the default from -O2)")
        .toggle(|o, on| o.codegen.prefetch = Some(on)),
    Opt::both(&["-flto"], "Optimise across files when linking").set(|o| o.codegen.lto = Some(Lto::Full)),
    Opt::both(&["-flto=<mode>"], "Do so in mode `full` (also `auto`, `jobserver` or a number) or `thin`")
        .parse(|o, mode| {
            let chosen = mode.choose().or(mode.number::<u32>().ok().map(|_| Lto::Full));
            chosen.map(|mode| o.codegen.lto = Some(mode)).ok_or(mode.unsupported())
        }),
    Opt::driver(&["-fno-lto"], "Do not optimise across files (the default)").set(|o| o.codegen.lto = None),
    Opt::both(&["-f[no-]fat-lto-objects"], "With `-flto`, write ordinary objects that have the bitcode too, so that any link takes them. Without a linker plugin they link as they are")
        .toggle(|o, on| o.codegen.fat_objects = on),
    Opt::driver(&["-flto-partitions=<n>"], "Let the link of full `-flto` generate code in <n> parts, side by side").parse(|o, n| {
        n.number().ok().filter(|&n| n > 0).map(|n| o.codegen.lto_partitions = Some(n)).ok_or(n.invalid())
    }),
    Opt::forwarded(&["-f[no-]fast-real-mod"], "Compute MOD of reals by a division under `-ffast-math`")
        .no_effect("it is always exact"),
    Opt::both(&["-f[no-]builtin"], "Treat the functions of C's library as built in. No effect, but for a warning").parse(|o, option| {
        o.warnings.push(format!("'{}' is not valid for Fortran", option.written()));
        Ok(())
    }),
];

pub(super) const PROFILES: &[Opt] = &[
    Opt::forwarded(&["-pg"], "Make the program write `gmon.out`, for `gprof`. Link with it too")
        .set(|o| o.codegen.gprof = true),
    Opt::forwarded(
        &["--coverage", "-coverage", "-fprofile-arcs", "-ftest-coverage"],
        "Count how often each line runs, for `llvm-cov gcov`. Link with it too",
    )
    .set(|o| o.codegen.coverage = true),
    Opt::fc1(&["-coverage-notes-file=<file>"], "Write the notes for coverage to <file>, and the counts beside it")
        .store(|o, file| o.codegen.coverage_notes = Some(file)),
    Opt::forwarded(&["-fprofile-generate"], "Make the program write a profile, for `llvm-profdata merge`")
        .set(|o| o.codegen.profile_generate = Some(String::new())),
    Opt::forwarded(&["-fprofile-generate=<dir>"], "Make it write the profile into <dir>")
        .store(|o, directory| o.codegen.profile_generate = Some(directory)),
    Opt::forwarded(&["-fprofile-use"], "The same as `-fprofile-use=.`")
        .set(|o| o.codegen.profile_use = Some(".".to_owned())),
    Opt::forwarded(&["-fprofile-use=<path>"], "Optimise by a merged profile, or by `default.profdata` in a directory")
        .store(|o, path| o.codegen.profile_use = Some(path)),
];

pub(super) const CODE: &[Opt] = &[
    Opt::forwarded(&["-f[no-]underscoring"], "End the symbols of external procedures with `_` (the default)")
        .toggle(|o, on| o.codegen.no_underscoring = !on),
    Opt::both(&["-f[no-]wrapv"], "Let integer arithmetic wrap around on overflow")
        .toggle(|o, on| o.codegen.wrapping_integers = on),
    Opt::both(&["-f[no-]strict-overflow"], "The opposite of `-fwrapv`")
        .hidden()
        .toggle(|o, on| o.codegen.wrapping_integers = !on),
    Opt::forwarded(&["-f[no-]wrapv-pointer"], "Let arithmetic on addresses wrap around")
        .no_effect("Fortran has none, and that on Cray pointers is on integers"),
    Opt::forwarded(&["-f[no-]init-global-zero"], "Start saved variables with no initial value as zero (the default)")
        .no_effect("they always start as zero"),
    Opt::forwarded(&["-fvisibility=<kind>"], "Give defined symbols `default`, `hidden` or `protected` visibility")
        .parse(|o, kind| kind.choose().map(|kind| o.codegen.visibility = kind).ok_or(kind.invalid())),
    Opt::forwarded(&["-f[no-]exceptions"], "Let C++ exceptions pass through procedures, which free nothing on the way")
        .toggle(|o, on| o.codegen.exceptions = on),
    Opt::forwarded(&["-f[no-]plt"], "Call shared libraries through the procedure linkage table (the default)")
        .toggle(|o, on| o.codegen.no_plt = !on),
    Opt::forwarded(&["-f[no-]function-sections"], "Give each procedure a section, which the linker can drop")
        .toggle(|o, on| o.codegen.function_sections = on),
    Opt::forwarded(&["-f[no-]data-sections"], "Give each static variable a section")
        .toggle(|o, on| o.codegen.data_sections = on),
    Opt::forwarded(
        &["-fdebug-prefix-map=<old>=<new>", "-ffile-prefix-map=<old>=<new>"],
        "Record paths that start with <old> as starting with <new> in debug information. The second also implies `-fmacro-prefix-map=`",
    )
    .parse(|o, pair| {
        let (old, new) = pair.text.rsplit_once('=').ok_or(pair.invalid())?;
        o.source.macro_prefix_map.extend(pair.form.name.starts_with("-ffile").then(|| (old.to_owned(), new.to_owned())));
        o.codegen.prefix_map.push((old.to_owned(), new.to_owned()));
        Ok(())
    }),
    Opt::driver(&["-g", "-g2", "-g3", "-ggdb", "-ggdb2", "-ggdb3", "-gdwarf"], "Generate debug information")
        .set(|o| o.codegen.debug_info = DebugInfo::Full),
    Opt::driver(&["-gline-tables-only", "-g1", "-ggdb1"], "Generate line tables only")
        .set(|o| o.codegen.debug_info = DebugInfo::LineTables),
    Opt::driver(&["-gline-directives-only"], "Generate only the line directives of assembly")
        .set(|o| o.codegen.debug_info = DebugInfo::LineDirectives),
    Opt::driver(&["-g0"], "Generate no debug information (the default)")
        .set(|o| o.codegen.debug_info = DebugInfo::None),
    Opt::driver(&["-gdwarf-<version>"], "Generate debug information in this version of DWARF, 2 to 6").parse(
        |o, version| {
            if o.codegen.debug_info == DebugInfo::None {
                o.codegen.debug_info = DebugInfo::Full;
            }
            set_dwarf_version(o, version)
        },
    ),
    Opt::fc1(&["-debug-info-kind=<kind>"], "Generate `standalone` debug information, or `line-tables-only`")
        .parse(|o, kind| kind.choose().map(|kind| o.codegen.debug_info = kind).ok_or(kind.invalid())),
    Opt::fc1(&["-dwarf-version=<version>"], "Use this version of DWARF").parse(set_dwarf_version),
    Opt::forwarded(&["-f[no-]verbose-asm"], "Put comments in assembly").toggle(|o, on| o.codegen.verbose_asm = on),
    Opt::fc1(&["--dependent-lib=<name>"], "Record in the object that it needs this library")
        .store(|o, name| o.codegen.dependent_libraries.push(name)),
    Opt::fc1(&["-mlink-builtin-bitcode <file>"], "Link in the functions of a bitcode library that the code needs")
        .store(|o, file| o.codegen.builtin_bitcode.push(file)),
    Opt::fc1(&["-mlink-bitcode-file <file>"], "Link in all of a file of bitcode, before optimisation")
        .store(|o, file| o.codegen.linked_bitcode.push(file)),
];

pub(super) const BACKEND: &[Opt] = &[
    Opt::forwarded(&["-fpass-plugin=<file>"], "Load an LLVM pass plugin. Several are registered in order")
        .store(|o, file| o.codegen.plugins.push(file)),
    Opt::fc1(&["-load <file>"], "Open a shared library before compiling, so that its options and symbols are known")
        .store(|o, file| o.codegen.loaded_libraries.push(file)),
    Opt::fc1(&["-plugin <name>"], "Run a frontend plugin of flang's, which is always an error")
        .hidden()
        .parse(|_, name| Err(Error::FrontendPlugin(name.text.to_owned()))),
    Opt::fc1(&["-f[no-]debug-pass-manager"], "Log each LLVM pass as it runs")
        .toggle(|o, on| o.codegen.debug_pass_manager = on),
    Opt::both(&["-mllvm <arg>", "-mllvm=<arg>"], "Hand <arg> to LLVM's option parser; `--help` lists its options")
        .store(|o, argument| o.codegen.llvm_arguments.push(argument)),
    Opt::both(
        &["-mmlir <arg>"],
        "Hand <arg> to MLIR's option parser, which knows LLVM's options too, and flang's for FIR input. With Fortran source, \
         flang's `-fdynamic-heap-array`, `-allow-assumed-rank` and `-unsafe-cray-pointers` have no effect",
    )
    .store(|o, argument| o.codegen.mlir_arguments.push(argument)),
];
