//! The options that only some targets have.

use options::table::target::CodeModel;
use options::{Keyword, Options};
use target::{Arch, System, Triple};

use super::is_x86;
use crate::Result;

pub fn refuse(option: &str, triple: &Triple) -> String {
    format!("unsupported option '{option}' for target '{triple}'")
}

/// Fails for an option without which the code would not be what was asked for. The others get a warning.
pub fn check(options: &Options, triple: &Triple, warnings: &mut Vec<String>) -> Result<()> {
    let (target, architecture, arch) = (&options.target, &options.architecture, triple.arch());
    let is_aix = triple.os().starts_with("aix");
    let bits = target.bits.map(|bits| format!("-m{}{bits}", if target.bits_are_for_aix { "aix" } else { "" }));
    let has_those_bits = match target.bits {
        _ if target.bits_are_for_aix => is_aix,
        bits => (bits == Some(64)) == triple.has_64_bit_addresses(),
    };
    let needed = [
        (bits.as_deref(), has_those_bits),
        (architecture.x86_features.first().map(|(_, written)| written.as_str()), is_x86(triple)),
        (target.large_data_threshold.map(|_| "-mlarge-data-threshold="), arch == Arch::X86_64),
        (architecture.sve_bits.as_ref().map(|_| "-msve-vector-bits="), arch == Arch::AArch64),
        (architecture.rvv_bits.as_ref().map(|_| "-mrvv-vector-bits="), matches!(arch, Arch::RiscV32 | Arch::RiscV64)),
        (options.insight.records_command_line.then_some("-frecord-command-line"), !triple.is_windows()),
        (options.insight.split_dwarf.map(|_| "-gsplit-dwarf"), !is_aix),
        (target.dynamic_no_pic.then_some("-mdynamic-no-pic"), triple.system() == System::Darwin),
    ];
    if let Some(option) = needed.into_iter().find_map(|(option, is_there)| option.filter(|_| !is_there)) {
        return Err(refuse(option, triple));
    }
    check_code_model(options, triple)?;

    if target.large_data_threshold.is_some() && !has_large_data(options) {
        warnings.push("'mlarge-data-threshold=' only applies to medium and large code models".to_owned());
    }
    if let Some(on) = architecture.outline_atomics.filter(|_| arch != Arch::AArch64) {
        let (name, negation) = (triple.arch_name(), if on { "" } else { "no-" });
        warnings.push(format!("'{name}' does not support '-m{negation}outline-atomics'; flag ignored"));
    }
    if options.insight.split_dwarf.is_some() && triple.system() != System::Elf {
        warnings.push(format!("debug information option '-gsplit-dwarf' is not supported for target '{triple}'"));
    }
    let pie = options.link.pie.map(|pie| if pie { "-pie" } else { "-no-pie" }.to_owned());
    let useful = [
        (architecture.assembly_syntax.map(|syntax| format!("-masm={}", syntax.keyword())), is_x86(triple)),
        (options.toolchain.sdk.as_ref().map(|sdk| format!("-isysroot {sdk}")), triple.is_macos()),
        (pie, !triple.is_windows() && !is_aix),
    ];
    let unused = useful.into_iter().filter_map(|(option, is_used)| option.filter(|_| !is_used));
    let unused = unused.filter(|_| !options.messages.quiet_unused_arguments);
    warnings.extend(unused.map(|option| format!("argument unused during compilation: '{option}'")));
    Ok(())
}

pub fn has_large_data(options: &Options) -> bool {
    matches!(options.target.code_model, CodeModel::Medium | CodeModel::Large)
}

fn check_code_model(options: &Options, triple: &Triple) -> Result<()> {
    let model = options.target.code_model;
    let others: &[CodeModel] = match triple.arch() {
        Arch::X86_64 => &[CodeModel::Kernel, CodeModel::Medium, CodeModel::Large],
        Arch::AArch64 => &[CodeModel::Tiny, CodeModel::Large],
        Arch::PowerPc64 | Arch::RiscV64 => &[CodeModel::Medium, CodeModel::Large],
        Arch::RiscV32 => &[CodeModel::Medium],
        Arch::X86 | Arch::Arm | Arch::PowerPc | Arch::Nvptx | Arch::Other => &[],
    };
    if model != CodeModel::Small && !others.contains(&model) {
        return Err(format!("{} for target '{triple}'", super::unsupported("-mcmodel=", model.keyword())));
    }
    Ok(())
}
