//! The options of each phase, derived from the command line's.

use std::env::consts::ARCH;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use options::Tool;
use options::table::actions::Action;
use options::table::checks::{Exception, InitialReal};
use options::table::codegen::{DebugInfo, Lto, OptLevel, VectorLibrary, Visibility};
use options::table::float::ComplexArithmetic;
use options::table::hardening::StackProtector;
use options::table::inputs::{Input, Language};
use options::table::language::{Concurrency, Contiguity, Convert};
use options::table::source::{Encoding, LineLength, Macro};
use options::table::target::{CodeModel, FramePointer, RelocationModel};
use syntax::MacroOption;

use crate::{CompilerInvocation, macros};

impl CompilerInvocation {
    /// The directories of `-isystem`, of the toolchain and of this compiler.
    pub(crate) fn system_directories(&self) -> impl Iterator<Item = PathBuf> {
        let own = self.resource_directory.iter().map(|resources| resources.join("include"));
        self.options.source.system_include_directories.iter().map(PathBuf::from).chain(own)
    }

    pub(crate) fn syntax_options(&self, input: &Input) -> syntax::Options {
        let source = &self.options.source;
        let language = &self.options.language;
        let with_macros = input.language(Tool::Fc1).is_some_and(Language::has_macros);
        let dialect = &self.options.dialect;
        let given = source.macros.iter().map(|change| match change {
            Macro::Define { name, body } => MacroOption::Define(format!("{name}={body}")),
            Macro::Undefine(name) => MacroOption::Undefine(name.clone()),
        });
        let fixed = source.fixed_form.unwrap_or(input.has_fixed_form());
        let user_directories = source.include_directories.iter().chain(&self.options.modules.output_directory);
        syntax::Options {
            form: if fixed { syntax::Form::Fixed } else { syntax::Form::Free },
            fixed_line_length: match source.fixed_line_length {
                None => Some(72),
                Some(LineLength::Columns(columns)) => Some(columns),
                Some(LineLength::Unlimited) => None,
            },
            debug_lines: if source.d_lines_as_code == Some(true) {
                syntax::DebugLines::Code
            } else {
                syntax::DebugLines::Comments
            },
            include_directories: user_directories.map(PathBuf::from).chain(self.system_directories()).collect(),
            installed_directories: self.installed_header_directories(),
            lists_included_files: source.expands_include_lines,
            preprocess: source.macros_enabled.unwrap_or(with_macros),
            macros: macros::predefined(self).into_iter().map(MacroOption::Define).chain(given).collect(),
            conditional_lines: language.openmp,
            openmp_directives: language.openmp || language.openmp_simd,
            latin1: source.encoding == Encoding::Latin1,
            backslash_escapes: source.backslash,
            alternative_parameter_statement: language.alternative_parameter,
            bare_parameter_statement: dialect.legacy || dialect.dec.is_on,
            logical_abbreviations: language.logical_abbreviations,
            xor_operator: language.xor_operator,
            pads_lines: !dialect.unpadded_source,
            macro_prefix_map: source.macro_prefix_map.clone(),
            dec: syntax::Dec {
                is_on: dialect.dec.is_on,
                structures: dialect.dec.structures,
                storage_attributes: dialect.dec.storage_attributes,
                continued_include: dialect.dec.continued_include,
            },
        }
    }

    /// What is installed on a machine is for that machine alone.
    fn where_installed(&self, directories: impl IntoIterator<Item = String>) -> Vec<PathBuf> {
        let is_native = cfg!(target_os = "linux") && self.triple.to_string().starts_with(ARCH);
        directories.into_iter().filter(|_| is_native).map(PathBuf::from).collect()
    }

    /// Where packages and `make install` put headers.
    pub(crate) fn installed_header_directories(&self) -> Vec<PathBuf> {
        self.where_installed([
            "/usr/local/include".into(),
            format!("/usr/include/{ARCH}-linux-gnu"),
            "/usr/include".into(),
        ])
    }

    /// Where Debian, Fedora and `make install` put gfortran's module files.
    fn system_module_directories(&self) -> Vec<PathBuf> {
        let debian = [16, 15].map(|version| format!("/usr/lib/{ARCH}-linux-gnu/fortran/gfortran-mod-{version}"));
        let others = ["/usr/local/include", "/usr/include", "/usr/lib64/gfortran/modules"].map(String::from);
        self.where_installed(others.into_iter().chain(debian))
    }

    fn default_kinds(&self) -> sema::DefaultKinds {
        let (language, dialect) = (&self.options.language, &self.options.dialect);
        let integer = if language.default_integer_8 { 8 } else { dialect.integer_4.unwrap_or(4) };
        let is_double_widened = language.default_real.is_some() && !language.default_double_8;
        sema::DefaultKinds {
            integer,
            real: language.default_real.or(dialect.real_4).unwrap_or(4),
            double: if is_double_widened { 16 } else { dialect.real_8.unwrap_or(8) },
            logical: integer,
            size: if language.large_sizes { 8 } else { integer },
            conventions: sema::Conventions {
                integer_4: dialect.integer_4,
                real_4: dialect.real_4,
                real_8: dialect.real_8,
                short_enums: dialect.short_enums,
                unaligned_commons: dialect.unaligned_commons,
                f2c: dialect.f2c,
                unsigned: language.unsigned,
            },
        }
    }

    fn io_habits(&self) -> i32 {
        let dialect = &self.options.dialect;
        let habits = [
            (dialect.unsigned_zero, lower::habit::UNSIGNED_ZERO),
            (dialect.long_record_markers, lower::habit::LONG_MARKERS),
            (dialect.legacy, lower::habit::LEGACY),
        ];
        habits.into_iter().filter(|&(is_on, _)| is_on).fold(0, |set, (_, habit)| set | habit)
    }

    pub(crate) fn sema_options(&self) -> sema::Options {
        let language = &self.options.language;
        let modules = &self.options.modules;
        let kinds = self.default_kinds();
        let source = &self.options.source;
        let named = source.include_directories.iter().chain(&modules.output_directory);
        let named = named.chain(&source.system_include_directories).chain(&modules.intrinsic_directories);
        let installed = self.resource_directory.iter().map(|resources| resources.join("modules"));
        let intrinsic = modules.intrinsic_directories.iter().map(PathBuf::from).chain(installed);
        sema::Options {
            target: target::Target::new(&self.triple),
            kinds,
            module_directories: std::iter::once(".").chain(named.map(String::as_str)).map(PathBuf::from).collect(),
            intrinsic_module_directories: intrinsic.collect(),
            system_module_directories: self.system_module_directories(),
            module_output_directory: modules.output_directory.as_deref().unwrap_or(".").into(),
            module_suffix: modules.suffix.as_deref().unwrap_or(".mod").to_owned(),
            describes_types: self.options.codegen.debug_info == DebugInfo::Full,
            implicit_none: language.implicit_none,
            implicit_none_external: language.implicit_none_external,
            save_locals: language.save_all,
            private_modules: self.options.dialect.private_modules,
            whole_module_files: self.options.dialect.whole_module_files,
            unsigned_zero: self.options.dialect.unsigned_zero,
            legacy: self.options.dialect.legacy,
            dec: self.options.dialect.dec.is_on,
            logical_operators_on_bits: self.options.dialect.dec.is_on,
            characters_as_hollerith: self.options.dialect.dec.character_conversions,
            save_main_program: language.save_main_program,
            openmp: language.openmp.then_some(language.openmp_date),
            concurrency: match language.concurrency {
                Concurrency::OneThread => sema::Concurrency::OneThread,
                Concurrency::Device if !self.devices.is_empty() => sema::Concurrency::Device,
                Concurrency::Threads | Concurrency::Device => sema::Concurrency::Threads,
            },
            devices: self.devices.iter().map(|device| device.kind).collect(),
            architecture: self.triple.arch_name().to_owned(),
            no_infinities: self.options.float.no_infinities,
            standard: self.options.messages.standard.or(self.options.messages.pedantic.then_some(2018)),
            command_line: self.command_line.clone(),
            record_references: matches!(
                self.options.actions.action(),
                Action::UnparseWithSymbols | Action::GetDefinition | Action::GetSymbolsSources
            ),
            record_expressions: self.options.actions.action() == Action::Unparse
                && !self.options.actions.unparses_as_written,
        }
    }

    pub(crate) fn lower_options(&self) -> lower::Options {
        let language = &self.options.language;
        let code = &self.options.codegen;
        let checks = &self.options.checks;
        lower::Options {
            optimize: code.level.unwrap_or_default() != OptLevel::O0,
            debug: code.debug_info == DebugInfo::Full,
            remarks: self.wants_remarks(),
            warns_of_temporaries: self.options.messages.enabled.get("array-temporaries") == Some(&true),
            convert: language.convert.map(|order| {
                match order {
                    Convert::Unknown => "UNKNOWN",
                    Convert::Native => "NATIVE",
                    Convert::LittleEndian => "LITTLE_ENDIAN",
                    Convert::BigEndian => "BIG_ENDIAN",
                    Convert::Swap => "SWAP",
                }
                .into()
            }),
            reallocates_strings: self.options.messages.standard >= Some(2023),
            underscoring: !code.no_underscoring,
            second_underscore: self.options.dialect.second_underscore.unwrap_or(self.options.dialect.f2c),
            io_habits: self.io_habits(),
            longest_subrecord: self.options.dialect.longest_subrecord,
            realloc_lhs: language.realloc_lhs,
            many_images: language.many_images,
            wrapv: code.wrapping_integers,
            // The guard needs NaNs.
            guards_reordered_sums: self.float_environment() != codegen::FloatEnvironment::Ignored
                && !self.options.float.no_nans,
            strict_aliasing: !code.no_strict_aliasing,
            // A GPU has little stack for each thread, and shares the host's lowering.
            stack_arrays: code.stack_arrays && self.devices.iter().all(|it| it.kind != crate::offload::Kind::NvidiaGpu),
            repacking: self.options.language.repacking.is_on.then_some(
                match self.options.language.repacking.contiguity {
                    Contiguity::Innermost => lower::Repacking::InFirstDimension,
                    Contiguity::Whole => lower::Repacking::Anywhere,
                },
            ),
            lto: code.lto.is_some(),
            recursive: language.recursive || language.has_threads(),
            openmp: language.has_threads(),
            has_gnu_openmp: !self.triple.is_windows(),
            offloading: (!self.devices.is_empty()).then(|| lower::Offloading {
                has_pure_procedures: language.concurrency == Concurrency::Device,
                has_unified_memory: self.options.offload.forces_unified_memory,
            }),
            checks: lower::Checks {
                bounds: checks.bounds,
                pointer: checks.pointer,
                memory: checks.memory || checks.dangling,
                do_loops: checks.do_loops,
                recursion: checks.recursion && !language.recursive && !language.has_threads(),
                overflow: checks.overflow,
                undefined: checks.undefined,
                dangling: checks.dangling,
                calls: checks.calls,
                leaks: checks.leaks,
            },
            halting: exception_set(&checks.traps),
            exception_summary: checks.summary.as_deref().map(exception_set),
            backtrace: !checks.no_backtrace,
            fill: lower::Fill {
                integer: checks.initial_integer,
                real: checks.initial_real.map(|value| match value {
                    InitialReal::Zero => lower::RealFill::Zero,
                    InitialReal::Infinity => lower::RealFill::Infinity,
                    InitialReal::NegativeInfinity => lower::RealFill::NegativeInfinity,
                    InitialReal::QuietNan => lower::RealFill::QuietNan,
                    InitialReal::SignalingNan => lower::RealFill::SignalingNan,
                }),
                logical: checks.initial_logical,
                character: checks.initial_character,
                components: checks.initialize_components,
            },
        }
    }

    pub(crate) fn opt_settings(&self) -> opt::Settings {
        let code = &self.options.codegen;
        // These count on each operation running where it stands.
        let keeps_order = code.coverage || self.float_environment() == codegen::FloatEnvironment::Observed;
        let has_vector_functions = code.vector_library.is_some_and(|library| library != VectorLibrary::None);
        opt::Settings {
            level: match code.level.unwrap_or_default() {
                OptLevel::O0 => opt::Level::Plain,
                OptLevel::O2 | OptLevel::O3 if !keeps_order => opt::Level::Thorough,
                _ => opt::Level::Optimized,
            },
            vectorizes: code.vectorize_loops.unwrap_or(true),
            unrolls: code.unroll_loops.unwrap_or(true),
            interchanges: code.interchange_loops.unwrap_or(true),
            blocks: code.block_loops.unwrap_or(true),
            jams: code.jam_loops.or(code.unroll_loops).unwrap_or(true),
            fuses: code.fuse_loops.unwrap_or(true),
            distributes: code.distribute_loops.unwrap_or(has_vector_functions && code.vectorize_loops != Some(false)),
            asks_for_huge_pages: code.huge_pages.unwrap_or(true) && self.triple.is_linux(),
            integers_wrap: code.wrapping_integers,
            makes_remarks: self.wants_remarks(),
        }
    }

    /// All that decides what the IR of a procedure becomes. None if no procedure is to be inlined across files.
    pub(crate) fn inlining_dialect(&self) -> Option<String> {
        let options = self.codegen_options();
        let target = &options.target;
        let is_instrumented = options.profile.is_some()
            || options.instrument_functions
            || options.coverage.is_some()
            || options.gprof
            || options.sanitizer.is_some();
        // A shared library may be replaced without its users.
        let may_be_shared = target.pic_level > 0 && !target.pic_is_pie;
        let is_wanted = self.options.codegen.module_inlining.unwrap_or(true) && !options.tuning.no_inlining;
        if !is_wanted
            || options.level == codegen::OptLevel::O0
            || options.lto.is_some()
            || is_instrumented
            || may_be_shared
        {
            return None;
        }
        let arithmetic = (options.fast_math, options.environment, options.complex_arithmetic, options.wrap_integers);
        let machine = (&self.triple, &target.cpu, &target.features, &target.abi, target.code_model);
        let mut hasher = DefaultHasher::new();
        format!("{arithmetic:?} {machine:?} {:?}", options.tuning.vector_library).hash(&mut hasher);
        Some(format!("{} {} {:016x}", env!("CARGO_PKG_VERSION"), abi::version::PREFIX, hasher.finish()))
    }

    fn wants_remarks(&self) -> bool {
        let messages = &self.options.messages;
        messages.remarks_passed.is_some()
            || messages.remarks_missed.is_some()
            || self.options.insight.record_file.is_some()
    }

    /// A build for gfortran names a folder and merges no profile there. It goes on without one, as it would under gfortran.
    pub(crate) fn folder_without_profile(&self) -> Option<&Path> {
        let path = Path::new(self.options.codegen.profile_use.as_ref()?);
        (path.is_dir() && !path.join("default.profdata").exists()).then_some(path)
    }

    pub(crate) fn codegen_options(&self) -> codegen::Options {
        let code = &self.options.codegen;
        let float = self.options.float;
        let messages = &self.options.messages;
        let insight = &self.options.insight;
        let used = code.profile_use.as_ref().filter(|_| self.folder_without_profile().is_none());
        let generate = code.profile_generate.as_ref();
        let generate = generate.map(|folder| codegen::Profile::Generate((!folder.is_empty()).then(|| folder.into())));
        codegen::Options {
            target: self.target_options(),
            level: match code.level.unwrap_or_default() {
                OptLevel::O0 => codegen::OptLevel::O0,
                OptLevel::O1 => codegen::OptLevel::O1,
                OptLevel::O2 => codegen::OptLevel::O2,
                OptLevel::O3 => codegen::OptLevel::O3,
                OptLevel::Size => codegen::OptLevel::Os,
                OptLevel::MinSize => codegen::OptLevel::Oz,
            },
            fast_math: codegen::FastMath {
                contract: float.contract,
                no_infinities: float.no_infinities,
                no_nans: float.no_nans,
                approximate_functions: float.approximate_functions,
                no_signed_zeros: float.no_signed_zeros,
                reciprocal: float.reciprocal,
                reassociate: float.reassociate,
            },
            environment: self.float_environment(),
            complex_arithmetic: match code.complex_range.arithmetic {
                None | Some(ComplexArithmetic::Full) => codegen::ComplexArithmetic::Full,
                Some(ComplexArithmetic::Improved) => codegen::ComplexArithmetic::Improved,
                Some(ComplexArithmetic::Basic) => codegen::ComplexArithmetic::Basic,
            },
            tuning: self.tuning(),
            debug: codegen::DebugOptions {
                level: match code.debug_info {
                    // Counts are kept by line.
                    DebugInfo::None if code.coverage => codegen::DebugLevel::LineTablesOnly,
                    DebugInfo::None => codegen::DebugLevel::None,
                    DebugInfo::LineDirectives => codegen::DebugLevel::LineDirectivesOnly,
                    DebugInfo::LineTables => codegen::DebugLevel::LineTablesOnly,
                    DebugInfo::Full => codegen::DebugLevel::Full,
                },
                dwarf_version: code.dwarf_version,
                producer: options::banner(),
                prefix_map: code.prefix_map.clone(),
                split: (insight.split_dwarf_file.clone())
                    .map(|file| codegen::SplitDwarf { file, is_apart: insight.split_dwarf_output.is_some() }),
            },
            lto: code.lto.map(|mode| match mode {
                Lto::Full => codegen::Lto::Full,
                Lto::Thin => codegen::Lto::Thin,
            }),
            profile: generate.or(used.map(|path| codegen::Profile::Use(path.into()))),
            fat_objects: code.fat_objects && code.lto.is_some(),
            instrument_functions: insight.instrument_functions,
            record: insight.record_file.as_ref().map(|_| codegen::Record {
                format: insight.record_format.as_deref().unwrap_or("yaml").to_owned(),
                passes: insight.record_passes.clone().unwrap_or_default(),
            }),
            command_line: insight.command_line.clone(),
            gprof: code.gprof,
            coverage: code
                .coverage
                .then(|| codegen::Coverage { notes: code.coverage_notes.as_ref().map(PathBuf::from) }),
            hardening: self.hardening(),
            may_unwind: code.exceptions,
            remarks: codegen::Remarks {
                passed: messages.remarks_passed.clone(),
                missed: messages.remarks_missed.clone(),
                analysis: messages.remarks_analysis.clone(),
            },
            plugins: self.plugins.clone(),
            builtin_bitcode: code.builtin_bitcode.iter().map(PathBuf::from).collect(),
            device_primitives: None,
            linked_bitcode: code.linked_bitcode.iter().map(PathBuf::from).collect(),
            dependent_libraries: code.dependent_libraries.clone(),
            sanitizer: (self.options.checks.addresses.then_some(codegen::Sanitizer::Address)).or(self
                .options
                .checks
                .threads
                .then_some(codegen::Sanitizer::Thread)),
            debug_pass_manager: code.debug_pass_manager,
            verbose_asm: code.verbose_asm,
            wrap_integers: code.wrapping_integers,
            visibility: match code.visibility {
                Visibility::Default => codegen::Visibility::Default,
                Visibility::Hidden => codegen::Visibility::Hidden,
                Visibility::Protected => codegen::Visibility::Protected,
            },
        }
    }

    fn float_environment(&self) -> codegen::FloatEnvironment {
        let wanted = self.options.environment;
        if wanted.rounding || wanted.signaling_nans {
            codegen::FloatEnvironment::Observed
        } else if wanted.trapping.unwrap_or(!self.options.float.rewrites_operations()) {
            codegen::FloatEnvironment::Trapping
        } else {
            codegen::FloatEnvironment::Ignored
        }
    }

    fn target_options(&self) -> codegen::TargetOptions {
        let target = &self.options.target;
        let code = &self.options.codegen;
        let pic = target.pic.unwrap_or_default();
        let scale = self.options.architecture.vector_scale;
        codegen::TargetOptions {
            triple: self.triple_as_written.clone(),
            cpu: target.cpu.clone().unwrap_or_default(),
            tune_cpu: target.tune.clone().unwrap_or_default(),
            features: target.features.clone(),
            relocation_model: match target.relocation_model {
                None | Some(RelocationModel::Pic) => codegen::RelocationModel::Pic,
                Some(RelocationModel::Static) => codegen::RelocationModel::Static,
                Some(RelocationModel::DynamicNoPic) => codegen::RelocationModel::DynamicNoPic,
                Some(RelocationModel::Ropi) => codegen::RelocationModel::Ropi,
                Some(RelocationModel::Rwpi) => codegen::RelocationModel::Rwpi,
                Some(RelocationModel::RopiRwpi) => codegen::RelocationModel::RopiRwpi,
            },
            pic_level: pic.level,
            pic_is_pie: pic.is_pie,
            frame_pointer: match target.frame_pointer {
                None | Some(FramePointer::None) => codegen::FramePointer::None,
                Some(FramePointer::Reserved) => codegen::FramePointer::Reserved,
                Some(FramePointer::NonLeaf) => codegen::FramePointer::NonLeaf,
                Some(FramePointer::NonLeafNoReserve) => codegen::FramePointer::NonLeafNoReserve,
                Some(FramePointer::All) => codegen::FramePointer::All,
            },
            abi: target.abi.clone().unwrap_or_default(),
            code_model: match target.code_model {
                CodeModel::Tiny => codegen::CodeModel::Tiny,
                CodeModel::Kernel => codegen::CodeModel::Kernel,
                CodeModel::Small => codegen::CodeModel::Small,
                CodeModel::Medium => codegen::CodeModel::Medium,
                CodeModel::Large => codegen::CodeModel::Large,
            },
            large_data_threshold: target.large_data_threshold,
            vector_scale: (scale != Default::default()).then(|| (scale.min.unwrap_or(1), scale.max.unwrap_or(0))),
            no_plt: code.no_plt,
            function_sections: code.function_sections,
            data_sections: code.data_sections,
        }
    }

    fn hardening(&self) -> codegen::Hardening {
        let hardening = &self.options.hardening;
        codegen::Hardening {
            stack_protector: hardening.stack_protector.map(|level| match level {
                StackProtector::WithStrings => codegen::StackProtector::WithStrings,
                StackProtector::Strong => codegen::StackProtector::Strong,
                StackProtector::All => codegen::StackProtector::All,
            }),
            probe_stack: hardening.probe_stack,
            protect_branches: hardening.protect_branches,
            protect_returns: hardening.protect_returns,
        }
    }

    fn tuning(&self) -> codegen::Tuning {
        let code = &self.options.codegen;
        codegen::Tuning {
            vectorize_loops: code.vectorize_loops,
            vectorize_slp: code.vectorize_slp,
            unroll_loops: code.unroll_loops,
            interchange_loops: code.interchange_loops == Some(true),
            fuse_loops: code.fuse_loops == Some(true),
            no_inlining: code.no_inlining,
            no_tail_calls: code.no_tail_calls,
            version_loops: code.version_loops,
            prefetch: code.prefetch,
            vector_library: match code.vector_library {
                None | Some(VectorLibrary::None) => codegen::VectorLibrary::None,
                Some(VectorLibrary::Glibc) => codegen::VectorLibrary::Glibc,
                Some(VectorLibrary::Libmvec) => codegen::VectorLibrary::Libmvec,
                Some(VectorLibrary::Svml) => codegen::VectorLibrary::Svml,
                Some(VectorLibrary::Sleef) => codegen::VectorLibrary::Sleef,
                Some(VectorLibrary::ArmPl) => codegen::VectorLibrary::ArmPl,
                Some(VectorLibrary::AmdLibm) => codegen::VectorLibrary::AmdLibm,
                Some(VectorLibrary::Massv) => codegen::VectorLibrary::Massv,
                Some(VectorLibrary::Accelerate) => codegen::VectorLibrary::Accelerate,
                Some(VectorLibrary::DarwinLibsystem) => codegen::VectorLibrary::DarwinLibSystemM,
            },
            reciprocal_estimates: self.options.architecture.reciprocal_estimates.clone(),
            prefer_vector_width: self.options.target.prefer_vector_width.map(str::to_owned),
        }
    }
}

fn exception_set(exceptions: &[Exception]) -> i32 {
    exceptions.iter().fold(0, |set, exception| {
        set | match exception {
            Exception::Invalid => lower::exception::INVALID,
            Exception::Zero => lower::exception::DIVIDE_BY_ZERO,
            Exception::Overflow => lower::exception::OVERFLOW,
            Exception::Underflow => lower::exception::UNDERFLOW,
            Exception::Inexact => lower::exception::INEXACT,
            Exception::Denormal => lower::exception::DENORM,
        }
    })
}
