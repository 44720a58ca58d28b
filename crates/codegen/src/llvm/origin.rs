//! What a module says about the compiler that made it.

use inkwell::context::Context;
use inkwell::module::{Linkage, Module};
use inkwell::values::AsValueRef;

use super::{Llvm, Machine};
use crate::platform::System;
use crate::shim;

impl Llvm {
    /// Adds the weak reference to [`abi::version::MARK`]. Only ELF lets it stay undefined in any number of objects.
    pub(super) fn mark_interface(&self, machine: &Machine) {
        if machine.platform.system != System::Elf {
            return;
        }
        let mark = self.module.add_global(self.module.get_context().i8_type(), None, abi::version::MARK);
        mark.set_linkage(Linkage::ExternalWeak);
        // SAFETY: the value is a variable of a module that is alive.
        unsafe { shim::rflang_keep(mark.as_value_ref()) };
    }

    /// Names the compiler. The GNU assembler keeps this, though it drops the mark, which no code uses.
    pub(super) fn sign(&self, producer: &str) {
        self.add_text("llvm.ident", producer);
    }
}

/// The names in a file of bitcode.
pub struct BitcodeNames {
    pub symbols: Vec<String>,
    pub source: String,
    pub names_its_compiler: bool,
}

/// Reads no function's body. None if the bytes are not bitcode that this LLVM can read.
pub fn bitcode_names(bytes: &[u8]) -> Option<BitcodeNames> {
    let context = Context::create();
    // SAFETY: the bytes and the context outlive the module.
    let raw = unsafe { shim::rflang_read_lazily(context.raw(), bytes.as_ptr(), bytes.len()) };
    // SAFETY: nothing else owns the module.
    let module = (!raw.is_null()).then(|| unsafe { Module::new(raw) })?;
    let symbols = module.get_functions().map(|function| function.as_global_value()).chain(module.get_globals());
    Some(BitcodeNames {
        symbols: symbols.map(|symbol| symbol.get_name().to_string_lossy().into_owned()).collect(),
        source: module.get_source_file_name().to_string_lossy().into_owned(),
        names_its_compiler: module.get_global_metadata_size("llvm.ident") > 0,
    })
}
