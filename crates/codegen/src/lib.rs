//! Code generation: the IR to MLIR, to LLVM IR, through LLVM's pipeline, to machine code.

mod convention;
mod emit;
mod exit;
mod forward;
mod llvm;
mod merge;
mod message;
mod mlir;
mod options;
mod parts;
mod platform;
mod plugin;
mod remarks;
mod session;
mod shim;
pub mod target;

pub use exit::{at_exit, inherited_jobserver, is_signal_ignored};
pub use forward::forward_options;
pub use llvm::{BitcodeNames, Machine, bitcode_names};
pub use merge::merge_objects;
pub use message::{Error, Message, Place, Result, Severity};
pub use options::*;
pub use parts::{compile_part, partition};
pub use plugin::{Plugin, load_library};
pub use session::Session;
pub use shim::substitute;

/// What this build has: `ARCH-registered-target` for each back end, `plugins`, `ir-input`, `mlir-input`, `minimal`.
pub fn build_attributes() -> Vec<String> {
    let optional = [
        ("plugins", cfg!(feature = "plugins")),
        ("ir-input", cfg!(feature = "ir-input")),
        ("mlir-input", cfg!(feature = "mlir-input")),
    ];
    let is_minimal = !cfg!(feature = "all-targets") || optional.iter().any(|&(_, built)| !built);
    let parts = optional.into_iter().chain([("minimal", is_minimal)]).filter(|&(_, built)| built);
    let back_ends = target::BACK_ENDS.iter().map(|back_end| format!("{}-registered-target", back_end.name));
    back_ends.chain(parts.map(|(name, _)| name.to_owned())).collect()
}
