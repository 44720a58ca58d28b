//! The predefined macros, which follow the target.

use target::Arch;

use crate::CompilerInvocation;

/// Each as `NAME` or `NAME=BODY`.
pub(crate) fn predefined(invocation: &CompilerInvocation) -> Vec<String> {
    let options = &invocation.options;
    let triple = &invocation.triple;
    let mut macros = Vec::new();
    for (name, version) in [("flang", options::FLANG_VERSION), ("rflang", options::VERSION)] {
        macros.push(format!("__{name}__"));
        let parts = ["major", "minor", "patchlevel"].into_iter().zip(version.split('.'));
        macros.extend(parts.map(|(part, number)| format!("__{name}_{part}__={number}")));
    }
    let architecture: &[&str] = match triple.arch() {
        Arch::X86_64 => &["__x86_64__", "__x86_64", "__x86__64"],
        Arch::AArch64 => &["__aarch64__", "__aarch64"],
        Arch::PowerPc | Arch::PowerPc64 => &["__powerpc__"],
        _ => &[],
    };
    macros.extend(architecture.iter().map(|&name| name.to_owned()));
    if triple.is_linux() {
        macros.push("__linux__".to_owned());
    }
    if let Some(pic) = options.target.pic.filter(|pic| pic.level > 0) {
        let names = ["__PIC__", "__pic__", "__PIE__", "__pie__"];
        macros.extend(names.iter().take(if pic.is_pie { 4 } else { 2 }).map(|name| format!("{name}={}", pic.level)));
    }
    if options.language.openmp {
        macros.push(format!("_OPENMP={}", options.language.openmp_date));
    }
    macros
}
