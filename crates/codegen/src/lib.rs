//! Code generation: the IR to MLIR, to LLVM IR, through LLVM's pipeline, to machine code.

mod message;
mod options;

pub use message::{Error, Message, Place, Result, Severity};
pub use options::*;

fn pending<T>() -> Result<T> {
    Err(Error::new("not yet implemented: code generation"))
}

/// A module on its way to machine code. It stays on the thread that made it.
pub struct Session {}

impl Session {
    pub fn from_ir(_module: ir::Module, _options: &Options) -> Result<Session> {
        pending()
    }

    /// Parses and verifies MLIR text. `name` is the file's, for messages.
    pub fn from_mlir(_name: &str, _text: &[u8], _options: &Options) -> Result<Session> {
        pending()
    }

    /// Parses and verifies LLVM IR, as text or bitcode.
    pub fn from_llvm(_name: &str, _bytes: &[u8], _options: &Options) -> Result<Session> {
        pending()
    }

    /// Takes the module as far as `kind` needs. Several kinds may be asked for, in the order of [`OutputKind`].
    pub fn emit(&mut self, _kind: OutputKind) -> Result<Vec<u8>> {
        pending()
    }

    /// The warnings and remarks so far.
    pub fn take_messages(&mut self) -> Vec<Message> {
        Vec::new()
    }

    /// Drops the session without freeing its memory, for a process that is about to exit.
    pub fn leak(self) {}
}

/// A pass plugin, loaded for the rest of the process.
#[derive(Clone, Copy, Debug)]
pub struct Plugin {}

impl Plugin {
    /// The error is `unable to load plugin 'PATH': 'REASON'`.
    pub fn load(_path: &str) -> Result<Plugin> {
        pending()
    }
}

/// Hands the `-mllvm` and `-mmlir` arguments to LLVM's option parser, for the whole process, before any session.
/// Later calls do nothing. `--help` prints the options and exits.
pub fn forward_options(_program: &str, _llvm: &[String], _mlir: &[String]) -> Result<()> {
    pending()
}

/// What this build has: `ARCH-registered-target` for each back end, `plugins`, `ir-input`, `mlir-input`, `minimal`.
pub fn build_attributes() -> Vec<String> {
    Vec::new()
}

/// What LLVM knows of targets.
pub mod target {
    use crate::Result;

    pub fn host_triple() -> String {
        "x86_64-pc-linux-gnu".to_owned()
    }

    pub fn normalize_triple(triple: &str) -> String {
        triple.to_owned()
    }

    /// Fails, naming the triple, if this build has no back end for it.
    pub fn check_triple(_triple: &str) -> Result<()> {
        Ok(())
    }

    pub fn host_cpu() -> String {
        String::new()
    }

    /// Each starts with `+` or `-`.
    pub fn host_features() -> Vec<String> {
        Vec::new()
    }

    pub fn supported_cpus(_triple: &str) -> Result<Vec<String>> {
        crate::pending()
    }

    /// The features of an architecture that `-march=` names on AArch64 (`armv8.2-a+sve`) or RISC-V (`rv64gc`).
    pub fn architecture_features(_triple: &str, _architecture: &str) -> Option<Vec<String>> {
        None
    }

    pub fn llvm_version() -> String {
        String::new()
    }
}
