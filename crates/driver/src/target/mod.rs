//! The target, its processor and its kind of position independence, worked out from the options and the defaults.

mod apple;
mod limits;
mod vectors;

use codegen::target as llvm;
use options::table::codegen::OptLevel;
use options::table::target::{CodeModel, FramePointer, Pic, RelocationModel, TargetOptions};
use options::{Keyword, Options};
use target::{Arch, Triple};

pub use self::limits::has_large_data;
use crate::Result;

pub struct Target {
    /// What `-print-target-triple` shows.
    pub triple: Triple,
    /// The triple as `-march=` and `-mmacos-version-min=` refine it.
    pub effective: Triple,
}

pub fn host() -> Triple {
    Triple::new(llvm::normalize_triple(&llvm::host_triple()))
}

pub fn nominal_triple(options: &Options) -> Triple {
    let triple = options.target.triple.as_ref().map_or_else(host, |it| Triple::new(llvm::normalize_triple(it)));
    match (options.target.bits, triple.arch()) {
        (Some(32), Arch::X86_64) => triple.with_arch_name("i386"),
        (Some(64), Arch::X86) => triple.with_arch_name("x86_64"),
        (Some(32), Arch::PowerPc64) if triple.is_big_endian() => triple.with_arch_name("powerpc"),
        (Some(64), Arch::PowerPc) if triple.is_big_endian() => triple.with_arch_name("powerpc64"),
        _ => triple,
    }
}

fn is_x86(triple: &Triple) -> bool {
    matches!(triple.arch(), Arch::X86 | Arch::X86_64)
}

#[derive(Default)]
struct Processor {
    cpu: String,
    features: Vec<String>,
}

impl Target {
    pub fn new(options: &Options, warnings: &mut Vec<String>) -> Result<Target> {
        let triple = nominal_triple(options);
        limits::check(options, &triple, warnings)?;
        let effective = match &options.target.arch {
            Some(name) if triple.arch() == Arch::Arm => {
                triple.with_arch_name(&arm_name(name, &triple).ok_or_else(|| unsupported("-march=", name))?)
            }
            _ if triple.is_macos() || triple.os().starts_with("driverkit") => {
                apple::effective_triple(&triple, options, warnings)
            }
            _ => triple.clone(),
        };
        Ok(Target { triple, effective })
    }

    pub fn is_host(&self) -> bool {
        self.triple.library_name() == host().library_name()
    }

    /// What `-fc1` is told about the machine.
    pub fn fc1_arguments(&self, options: &Options) -> Result<Vec<String>> {
        let target = &options.target;
        let (model, pic) = self.position_independence(target)?;
        let mut arguments = vec!["-mrelocation-model".to_owned(), model.keyword().to_owned()];
        let mut add = |words: &[&str]| arguments.extend(words.iter().map(|&word| word.to_owned()));
        if pic.level > 0 {
            add(&["-pic-level", &pic.level.to_string()]);
        }
        if pic.is_pie {
            add(&["-pic-is-pie"]);
        }
        let processor = self.processor(target)?;
        if !processor.cpu.is_empty() {
            add(&["-target-cpu", &processor.cpu]);
        }
        let architecture = &options.architecture;
        let chosen = architecture.x86_features.iter().map(|(feature, _)| feature);
        processor.features.iter().chain(chosen).for_each(|feature| add(&["-target-feature", feature]));
        let outline_atomics = architecture.outline_atomics.or(self.triple.os().starts_with("fuchsia").then_some(true));
        if let Some(on) = outline_atomics.filter(|_| self.triple.arch() == Arch::AArch64) {
            add(&["-target-feature", if on { "+outline-atomics" } else { "-outline-atomics" }]);
        }
        let scale = match (&architecture.sve_bits, &architecture.rvv_bits) {
            (Some(bits), _) => vectors::of_sve(bits)?,
            (_, Some(bits)) => vectors::of_rvv(bits, &processor.features)?,
            (None, None) => Default::default(),
        };
        scale.max.inspect(|max| add(&[&format!("-mvscale-max={max}")]));
        scale.min.inspect(|min| add(&[&format!("-mvscale-min={min}")]));
        if let Some(syntax) = architecture.assembly_syntax.filter(|_| self.is_x86()) {
            add(&["-mllvm", &format!("-x86-asm-syntax={}", syntax.keyword())]);
        }
        if let Some(bytes) = target.large_data_threshold.filter(|_| has_large_data(options)) {
            add(&[&format!("-mlarge-data-threshold={bytes}")]);
        }
        // On x86, `-mcpu=` is an old name of `-mtune=`.
        if let Some(name) = target.tune.as_ref().or(target.cpu.as_ref().filter(|_| self.is_x86())) {
            // GCC's name for Intel's current processors.
            let name = if name == "intel" && self.is_x86() { "generic" } else { name };
            add(&["-tune-cpu", &self.named_processor("-mtune=", name)?.cpu]);
        }
        if let Some(abi) = self.abi(target, &processor.features)? {
            add(&[&format!("-mabi={abi}")]);
        }
        add(&[&format!("-mframe-pointer={}", self.frame_pointer(options).keyword())]);
        Ok(arguments)
    }

    fn is_x86(&self) -> bool {
        is_x86(&self.triple)
    }

    fn abi<'o>(&self, options: &'o TargetOptions, features: &[String]) -> Result<Option<&'o str>> {
        let has_doubles = features.iter().any(|feature| feature == "+d");
        match (self.triple.arch(), options.abi.as_deref()) {
            (Arch::RiscV64, None) => Ok(has_doubles.then_some("lp64d")),
            (Arch::RiscV64, Some(name)) if !matches!(name, "lp64" | "lp64f" | "lp64d") => {
                Err(unsupported("-mabi=", name))
            }
            (_, name) => Ok(name),
        }
    }

    fn position_independence(&self, options: &TargetOptions) -> Result<(RelocationModel, Pic)> {
        let triple = &self.triple;
        let pic = options.pic.unwrap_or(match () {
            () if triple.is_linux() => Pic { level: 2, is_pie: true },
            () if triple.is_macos() || triple.is_windows() && triple.arch() != Arch::X86 => {
                Pic { level: 2, is_pie: false }
            }
            () => Pic::default(),
        });
        if options.dynamic_no_pic {
            // All code for x86-64 is position-independent there.
            let level = if triple.arch() == Arch::X86 { 0 } else { 2 };
            return Ok((RelocationModel::DynamicNoPic, Pic { level, is_pie: false }));
        }
        if options.code_model == CodeModel::Large
            && triple.arch() == Arch::AArch64
            && pic.level > 0
            && !triple.is_macos()
        {
            return Err("invalid argument '-mcmodel=large' only allowed with '-fno-pic'".to_owned());
        }
        let (option, model) = match (options.ropi, options.rwpi) {
            (false, false) if pic.level == 0 => return Ok((RelocationModel::Static, pic)),
            (false, false) => return Ok((RelocationModel::Pic, pic)),
            (true, false) => ("-fropi", RelocationModel::Ropi),
            (false, true) => ("-frwpi", RelocationModel::Rwpi),
            (true, true) => ("-fropi", RelocationModel::RopiRwpi),
        };
        if triple.arch() != Arch::Arm {
            return Err(limits::refuse(option, triple));
        }
        if pic.level > 0 {
            return Err("embedded and GOT-based position independence are incompatible".to_owned());
        }
        Ok((model, pic))
    }

    fn processor(&self, options: &TargetOptions) -> Result<Processor> {
        let arch = self.triple.arch();
        let is_macos = self.triple.is_macos();
        let march = options.arch.as_deref();
        let mcpu = options.cpu.as_deref();
        let by_march = march.filter(|&name| name == "native" || self.is_x86() || arch == Arch::Nvptx);
        match (by_march, mcpu.filter(|_| !self.is_x86())) {
            (Some(name), _) => return self.named_processor("-march=", name),
            (None, Some(name)) if march.is_none() => return self.named_processor("-mcpu=", name),
            _ => {}
        }
        let (cpu_name, baseline) = match arch {
            Arch::X86_64 if is_macos => ("penryn", None),
            Arch::X86_64 => ("x86-64", None),
            Arch::X86 => ("pentium4", None),
            // The M1 by the name of its cores.
            Arch::AArch64 if is_macos => ("apple-a14", None),
            Arch::AArch64 => ("generic", Some("armv8-a")),
            Arch::RiscV32 => ("generic-rv32", Some("rv32gc")),
            Arch::RiscV64 => ("generic-rv64", Some("rv64gc")),
            Arch::PowerPc64 if !self.triple.is_big_endian() => ("ppc64le", None),
            Arch::PowerPc64 => ("ppc64", None),
            Arch::Nvptx => ("sm_75", None),
            Arch::PowerPc | Arch::Arm | Arch::Other => ("", None),
        };
        // For 32-bit ARM the architecture is in the triple.
        let features = match march.filter(|_| arch != Arch::Arm).or(baseline) {
            Some(name) => llvm::architecture_features(arch, name).ok_or_else(|| unsupported("-march=", name))?,
            None => Vec::new(),
        };
        let cpu = mcpu.filter(|_| !self.is_x86()).map(|name| self.named_processor("-mcpu=", name)).transpose()?;
        let default = || Processor { cpu: cpu_name.to_owned(), features: Vec::new() };
        Ok(Processor { features, ..cpu.unwrap_or_else(default) })
    }

    fn named_processor(&self, option: &str, name: &str) -> Result<Processor> {
        if name == "native" {
            return match self.triple.arch() == host().arch() {
                true => Ok(Processor { cpu: llvm::host_cpu(), features: llvm::host_features() }),
                false => Err(unsupported(option, name)),
            };
        }
        // GCC's names for POWER.
        let name = name
            .strip_prefix("power")
            .filter(|_| !name.starts_with("powerpc"))
            .map_or(name.to_owned(), |number| format!("pwr{number}"));
        let known = llvm::supported_cpus(self.effective.as_str()).map_err(|error| error.summary)?;
        match known.contains(&name) {
            true => Ok(Processor { cpu: name, features: Vec::new() }),
            false => Err(unsupported(option, &name) + "; '-print-supported-cpus' lists the processors"),
        }
    }

    fn frame_pointer(&self, options: &Options) -> FramePointer {
        let optimizes = options.codegen.level.unwrap_or_default() != OptLevel::O0;
        let is_aarch64 = self.triple.arch() == Arch::AArch64;
        match options.target.omit_frame_pointer.unwrap_or(optimizes && !is_aarch64 && !self.triple.is_macos()) {
            // `mcount` finds its caller's caller through it.
            _ if options.codegen.gprof => FramePointer::All,
            true => FramePointer::None,
            false if is_aarch64 && (self.triple.is_macos() || self.triple.is_windows()) => FramePointer::NonLeaf,
            false if is_aarch64 => FramePointer::NonLeafNoReserve,
            false => FramePointer::All,
        }
    }
}

fn unsupported(option: &str, value: &str) -> String {
    options::Error::UnsupportedValue { value: value.to_owned(), option: option.to_owned() }.to_string()
}

/// The first part of the triple for `-march=NAME` on 32-bit ARM: `armv7-a` is `armv7`, `armv7e-m` is `thumbv7em`.
fn arm_name(name: &str, triple: &Triple) -> Option<String> {
    let version = name.strip_prefix("armv").filter(|version| version.starts_with(|c: char| c.is_ascii_digit()))?;
    let is_thumb = version.contains("-m") || triple.arch_name().starts_with("thumb");
    let version = if version == "7-a" { "7".to_owned() } else { version.replace('-', "") };
    (!version.contains('+')).then(|| format!("{}v{version}", if is_thumb { "thumb" } else { "arm" }))
}
