//! What a compilation asks of code generation.

use std::path::PathBuf;

use crate::Plugin;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub target: TargetOptions,
    pub level: OptLevel,
    pub fast_math: FastMath,
    pub environment: FloatEnvironment,
    pub complex_arithmetic: ComplexArithmetic,
    pub tuning: Tuning,
    pub debug: DebugOptions,
    pub lto: Option<Lto>,
    /// With `lto`, machine code is made too, and the bitcode goes into a section of it.
    pub fat_objects: bool,
    pub profile: Option<Profile>,
    /// Each function calls `__cyg_profile_func_enter` and `__cyg_profile_func_exit`.
    pub instrument_functions: bool,
    /// Each function calls `mcount`.
    pub gprof: bool,
    pub coverage: Option<Coverage>,
    pub hardening: Hardening,
    /// An exception of another language may pass through any call.
    pub may_unwind: bool,
    pub remarks: Remarks,
    pub record: Option<Record>,
    /// For the object to record.
    pub command_line: Option<String>,
    /// Registered in this order.
    pub plugins: Vec<Plugin>,
    /// Bitcode libraries, such as libdevice. What the module uses of them is linked in and made internal.
    pub builtin_bitcode: Vec<PathBuf>,
    /// For the code of a device, one more such library as text. The functions that the module exports are then kernels.
    pub device_primitives: Option<&'static str>,
    /// Files of bitcode that are linked in whole.
    pub linked_bitcode: Vec<PathBuf>,
    /// Libraries that the object asks the linker for.
    pub dependent_libraries: Vec<String>,
    /// Instrument the code for AddressSanitizer.
    pub sanitizer: Option<Sanitizer>,
    /// Log each LLVM pass on standard error.
    pub debug_pass_manager: bool,
    pub verbose_asm: bool,
    /// Of the symbols that the module defines.
    pub visibility: Visibility,
    /// Integer overflow wraps.
    pub wrap_integers: bool,
}

#[derive(Clone, Debug, Default)]
pub struct TargetOptions {
    /// Recorded as written. Empty for the host's.
    pub triple: String,
    /// Empty for the target's baseline.
    pub cpu: String,
    pub tune_cpu: String,
    /// Each starts with `+` or `-`.
    pub features: Vec<String>,
    /// A variant of the calling convention, such as `lp64d`. Empty for the usual one.
    pub abi: String,
    pub relocation_model: RelocationModel,
    /// 1 or 2; with 0 the module gets no `PIC Level` flag.
    pub pic_level: u8,
    pub pic_is_pie: bool,
    pub frame_pointer: FramePointer,
    pub code_model: CodeModel,
    /// In bytes, on x86-64. None for the model's own.
    pub large_data_threshold: Option<u32>,
    /// The least and the greatest factor of scalable vectors, where 0 is no limit.
    pub vector_scale: Option<(u32, u32)>,
    /// Functions of shared libraries are called through the offset table.
    pub no_plt: bool,
    pub function_sections: bool,
    pub data_sections: bool,
}

/// With the values of `llvm::CodeModel::Model`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CodeModel {
    Tiny = 0,
    #[default]
    Small = 1,
    Kernel = 2,
    Medium = 3,
    Large = 4,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Hardening {
    pub stack_protector: Option<StackProtector>,
    pub probe_stack: bool,
    pub protect_branches: bool,
    pub protect_returns: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StackProtector {
    WithStrings,
    Strong,
    All,
}

/// Counts of lines, in gcov's format.
#[derive(Clone, Debug)]
pub struct Coverage {
    /// The counts go beside this file. `None` names both after the source, in the current folder.
    pub notes: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RelocationModel {
    Static,
    #[default]
    Pic,
    DynamicNoPic,
    Ropi,
    Rwpi,
    RopiRwpi,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Visibility {
    #[default]
    Default,
    Hidden,
    Protected,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FramePointer {
    #[default]
    None,
    Reserved,
    NonLeaf,
    NonLeafNoReserve,
    All,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OptLevel {
    #[default]
    O0,
    O1,
    O2,
    O3,
    Os,
    Oz,
}

/// LLVM's flags for floating-point operations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FastMath {
    pub contract: bool,
    pub no_infinities: bool,
    pub no_nans: bool,
    pub approximate_functions: bool,
    pub no_signed_zeros: bool,
    pub reciprocal: bool,
    pub reassociate: bool,
}

/// How far the code respects floating-point flags and modes, outside the functions that observe them themselves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FloatEnvironment {
    /// An operation may run where the program would skip it.
    Ignored,
    /// Optimisation raises no INVALID, DIVIDE_BY_ZERO or OVERFLOW of its own.
    #[default]
    Trapping,
    /// Every operation runs as written, in the modes of its time.
    Observed,
}

/// How complex values are divided.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ComplexArithmetic {
    /// Right over the whole range of the format.
    #[default]
    Full,
    /// Smith's algorithm.
    Improved,
    /// The schoolbook formula, for the modulus too.
    Basic,
}

/// Switches for single optimisations. `None` leaves the choice to the level: all are on from `-O2`.
#[derive(Clone, Debug, Default)]
pub struct Tuning {
    pub vectorize_loops: Option<bool>,
    pub vectorize_slp: Option<bool>,
    pub unroll_loops: Option<bool>,
    pub interchange_loops: bool,
    pub fuse_loops: bool,
    pub no_inlining: bool,
    pub no_tail_calls: bool,
    /// Loops get a version for strides of one.
    pub version_loops: Option<bool>,
    pub prefetch: Option<bool>,
    pub vector_library: VectorLibrary,
    /// A number of bits, or `none`.
    pub prefer_vector_width: Option<String>,
    /// A value of LLVM's attribute `reciprocal-estimates`.
    pub reciprocal_estimates: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum VectorLibrary {
    #[default]
    None,
    Accelerate,
    DarwinLibSystemM,
    /// The part of libmvec that every glibc has.
    Glibc,
    Libmvec,
    Massv,
    Svml,
    Sleef,
    ArmPl,
    AmdLibm,
}

#[derive(Clone, Debug, Default)]
pub struct DebugOptions {
    pub level: DebugLevel,
    /// `None` for the target's usual version.
    pub dwarf_version: Option<u8>,
    /// The compiler's name and version.
    pub producer: String,
    /// Each old prefix of paths, with its replacement.
    pub prefix_map: Vec<(String, String)>,
    pub split: Option<SplitDwarf>,
}

#[derive(Clone, Debug)]
pub struct SplitDwarf {
    /// Where the object says that the rest of its debug information is.
    pub file: String,
    /// Otherwise that stays in the object.
    pub is_apart: bool,
}

impl DebugOptions {
    /// The path as it is to be recorded. The last prefix that matches counts, as in GCC.
    pub(crate) fn remap(&self, path: &str) -> String {
        let replace = |(old, new): &(String, String)| Some(format!("{new}{}", path.strip_prefix(old.as_str())?));
        self.prefix_map.iter().rev().find_map(replace).unwrap_or_else(|| path.to_owned())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DebugLevel {
    #[default]
    None,
    LineDirectivesOnly,
    LineTablesOnly,
    Full,
}

/// Selects the pipeline that prepares bitcode for the linker to optimise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lto {
    Full,
    Thin,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Profile {
    /// Instrument the program, which writes its counts into this folder, or else the one it runs in.
    Generate(Option<PathBuf>),
    /// An indexed profile, or a folder that holds `default.profdata`.
    Use(PathBuf),
}

/// Regular expressions for the names of the passes whose remarks are wanted.
#[derive(Clone, Debug, Default)]
pub struct Remarks {
    pub passed: Option<String>,
    pub missed: Option<String>,
    pub analysis: Option<String>,
}

/// The remarks of passes, for tools to read.
#[derive(Clone, Debug)]
pub struct Record {
    /// `yaml` or `bitstream`.
    pub format: String,
    /// A regular expression, or empty for all.
    pub passes: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputKind {
    Mlir,
    LlvmIr,
    Bitcode,
    Assembly,
    Object,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sanitizer {
    Address,
    Thread,
}
