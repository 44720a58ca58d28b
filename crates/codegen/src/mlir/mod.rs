//! A module in MLIR, with the context that owns its types and attributes.

#![allow(unsafe_code, reason = "hands melior's objects to the shim")]

#[cfg(feature = "mlir-input")]
mod input;

use melior::Context;
use melior::diagnostic::{Diagnostic, DiagnosticSeverity};
use melior::dialect::DialectRegistry;
use melior::ir::attribute::StringAttribute;
use melior::ir::operation::{OperationLike, OperationMutLike};
use melior::ir::{BlockRef, Location, Module};
use melior::pass::{Pass, PassManager};
use mlir_sys::{MlirOperation, MlirStringRef};

use crate::llvm::Machine;
use crate::message::Inbox;
use crate::{Error, Message, Place, Result, Severity, forward, shim};

pub struct Mlir {
    /// It lives in the context, and so is dropped first.
    module: Module<'static>,
    context: Context,
    inbox: Inbox,
    /// It was read from a file, so it may use dialects that have to be converted.
    is_input: bool,
}

impl Mlir {
    /// Makes a module in the `llvm` dialect, whose body `fill` writes.
    pub fn build(
        machine: &Machine,
        inbox: &Inbox,
        fill: impl for<'c> FnOnce(&'c Context, BlockRef<'c, 'c>) -> Result<()>,
    ) -> Result<Mlir> {
        let context = new_context(&DialectRegistry::new(), inbox);
        context.get_or_load_dialect("llvm");
        let module = Module::new(Location::unknown(&context));
        let mut mlir = Mlir { module, context, inbox: inbox.clone(), is_input: false };
        mlir.set_target(machine);
        fill(&mlir.context, mlir.module.body())?;
        if mlir.needs_verifying() && !mlir.module.as_operation().verify() {
            return Err(mlir.failure("internal error: the MLIR that was built is not valid"));
        }
        Ok(mlir)
    }

    #[cfg(not(feature = "mlir-input"))]
    pub fn parse(_name: &str, _text: &[u8], _machine: &Machine, _inbox: &Inbox) -> Result<Mlir> {
        Err(Error::left_out("MLIR input", "mlir-input"))
    }

    fn set_target(&mut self, machine: &Machine) {
        let context = self.module.context();
        // SAFETY: the context outlives the module, which is all that keeps the attributes.
        let context = unsafe { context.to_ref() };
        for (name, text) in [("llvm.target_triple", &machine.triple), ("llvm.data_layout", &machine.data_layout)] {
            self.module.as_operation_mut().set_attribute(name, StringAttribute::new(context, text).into());
        }
    }

    /// What is built from verified IR is checked again only in a debug build of the compiler.
    pub fn needs_verifying(&self) -> bool {
        self.is_input || cfg!(debug_assertions)
    }

    pub fn failure(&self, summary: &str) -> Error {
        Error::new(summary).with_details(self.inbox.take())
    }

    pub fn print(&mut self) -> Result<String> {
        // Some options of `-mmlir` ask for a report, which a pass manager makes even if it has no pass.
        if forward::has_mlir_options() {
            self.run_passes(|_| {})?;
        }
        Ok(format!("{}\n", self.module.as_operation().to_string().trim_end()))
    }

    /// Leaves only what can be translated to LLVM IR. The result is valid as long as `self` is.
    pub fn legalize(&mut self) -> Result<MlirOperation> {
        let is_input = self.is_input;
        // Translation legalises our own modules itself, but only a pass manager honours `-mmlir`.
        if is_input || forward::has_mlir_options() {
            self.run_passes(|passes| {
                #[cfg(feature = "mlir-input")]
                if is_input {
                    // SAFETY: the pass manager is alive.
                    unsafe { shim::rflang_add_conversions(passes.to_raw()) };
                }
                // SAFETY: the function gives a new pass, which the pass manager takes over.
                passes.add_pass(unsafe { Pass::from_raw_fn(shim::rflang_legalize_for_export) });
            })?;
        }
        Ok(self.module.as_operation().to_raw())
    }

    fn run_passes(&mut self, add: impl FnOnce(&PassManager)) -> Result<()> {
        let passes = PassManager::new(&self.context);
        add(&passes);
        // SAFETY: the pass manager is alive.
        if forward::has_mlir_options() && !unsafe { shim::rflang_apply_mlir_options(passes.to_raw()) } {
            return Err(self.failure("the options of -mmlir cannot be applied"));
        }
        passes.run(&mut self.module).map_err(|_| self.failure("Lowering to LLVM IR failed"))
    }
}

/// Unlike melior's, it need not be UTF-8.
pub fn string_ref(bytes: &[u8]) -> MlirStringRef {
    MlirStringRef { data: bytes.as_ptr().cast(), length: bytes.len() }
}

fn new_context(registry: &DialectRegistry, inbox: &Inbox) -> Context {
    // SAFETY: the registry is alive.
    unsafe { shim::rflang_register_llvm_dialect(registry.to_raw()) };
    let context = Context::new_with_registry(registry, false);
    let inbox = inbox.clone();
    context.attach_diagnostic_handler(move |diagnostic| {
        let notes = (0..diagnostic.note_count()).filter_map(|index| diagnostic.note(index).ok());
        // The note that MLIR adds to each error prints the whole operation, which may be a whole function.
        let notes = notes.map(|note| message(&note)).filter(|note| !note.text.starts_with("see current operation"));
        inbox.borrow_mut().extend(std::iter::once(message(&diagnostic)).chain(notes));
        true
    });
    context
}

fn message(diagnostic: &Diagnostic<'_>) -> Message {
    let severity = match diagnostic.severity() {
        DiagnosticSeverity::Error => Severity::Error,
        DiagnosticSeverity::Warning => Severity::Warning,
        DiagnosticSeverity::Remark => Severity::Remark,
        DiagnosticSeverity::Note => Severity::Note,
    };
    Message { severity, place: place(diagnostic.location()), text: diagnostic.to_string() }
}

fn place(location: Location<'_>) -> Option<Place> {
    if location.is_fused() {
        return (0..location.fused_num_locations()).find_map(|index| place(location.fused_location(index)));
    }
    if !location.is_file_line_col_range() {
        return None;
    }
    Some(Place {
        file: location.file_line_col_range_filename().as_string_ref().as_str().ok()?.to_owned(),
        line: location.file_line_col_range_start_line() as u32,
        column: location.file_line_col_range_start_column() as u32,
    })
}
