//! MLIR text as input.

use melior::dialect::{DialectHandle, DialectRegistry};
use melior::ir::Module;
use melior::ir::attribute::StringAttribute;
use melior::ir::operation::OperationLike;

use super::{Mlir, new_context, string_ref};
use crate::llvm::Machine;
use crate::message::Inbox;
use crate::{Error, Result, shim};

impl Mlir {
    pub fn parse(name: &str, text: &[u8], machine: &Machine, inbox: &Inbox) -> Result<Mlir> {
        let registry = DialectRegistry::new();
        // SAFETY: each function gives the handle of its dialect.
        let others = unsafe {
            [mlir_sys::mlirGetDialectHandle__math__(), mlir_sys::mlirGetDialectHandle__dlti__()]
                .map(|handle| DialectHandle::from_raw(handle))
        };
        let dialects = [DialectHandle::func(), DialectHandle::arith(), DialectHandle::scf(), DialectHandle::cf()];
        dialects.iter().chain(&others).for_each(|dialect| dialect.insert_dialect(&registry));
        let context = new_context(&registry, inbox);

        // SAFETY: the shim copies the name and the text, and gives a new module or null.
        let module = unsafe {
            Module::from_option_raw(shim::rflang_parse_mlir(
                context.to_raw(),
                string_ref(name.as_bytes()),
                string_ref(text),
            ))
        };
        let module = module.ok_or_else(|| Error::new("Could not parse FIR or MLIR").with_details(inbox.take()))?;
        let mut mlir = Mlir { module, context, inbox: inbox.clone(), is_input: true };
        let triple = mlir.module.as_operation().attribute("llvm.target_triple").and_then(StringAttribute::try_from);
        machine.warn_if_overriding(triple.map_or("", |triple| triple.value()), inbox);
        mlir.set_target(machine);
        Ok(mlir)
    }
}
