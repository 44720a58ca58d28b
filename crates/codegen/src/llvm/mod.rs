//! A module in LLVM IR, with the context that owns it.

#![allow(unsafe_code, reason = "hands inkwell's objects to MLIR and to the shim")]

mod annotate;
mod diagnostics;
mod instrument;
mod machine;
mod origin;
mod pipeline;
mod record;
mod share;
mod tasks;

use inkwell::context::Context;
use inkwell::llvm_sys::core::LLVMSetTarget;
use inkwell::memory_buffer::MemoryBuffer;
use inkwell::module::Module;
use inkwell::targets::FileType;
use rustc_hash::FxHashSet;

pub use machine::Machine;
pub use origin::{BitcodeNames, bitcode_names};

use crate::message::Inbox;
use crate::mlir::Mlir;
use crate::platform::System;
use crate::{Error, Lto, Message, Options, Place, Result, Severity, shim};

pub struct Llvm {
    /// It lives in the context, whose diagnostic handler writes to the inbox: hence the order of the fields.
    module: Module<'static>,
    context: Context,
    inbox: Inbox,
    is_optimized: bool,
    record: Option<record::Stream>,
}

/// Assembly or an object.
pub struct Code {
    pub bytes: Vec<u8>,
    pub split_dwarf: Option<Vec<u8>>,
}

impl Llvm {
    pub fn translate(
        mlir: &mut Mlir,
        name: &str,
        exported: &FxHashSet<String>,
        machine: &Machine,
        options: &Options,
        inbox: &Inbox,
    ) -> Result<Llvm> {
        let context = diagnostics::new_context(&options.remarks, inbox)?;
        let operation = mlir.legalize()?;
        // SAFETY: both are alive. The result is a new module in `context`, or null.
        let raw = unsafe {
            shim::rflang_translate(operation, context.raw(), shim::c_string(name).as_ptr(), mlir.needs_verifying())
        };
        if raw.is_null() {
            return Err(mlir.failure("failed to create the LLVM module"));
        }
        // SAFETY: nothing else owns the module, and it is dropped before its context.
        let module = unsafe { Module::new(raw) };
        let llvm = Llvm { module, context, inbox: inbox.clone(), is_optimized: false, record: None };
        llvm.mark_detachable_tasks();
        llvm.apply_options(exported, machine, options)?;
        llvm.mark_interface(machine);
        llvm.sign(&options.debug.producer);
        Ok(llvm)
    }

    pub fn apply_options(&self, exported: &FxHashSet<String>, machine: &Machine, options: &Options) -> Result<()> {
        instrument::check_target(machine, options)?;
        self.check_static_size(machine)?;
        self.annotate(machine, options);
        self.set_visibility(options.visibility, exported);
        if options.device_primitives.is_some() && machine.platform.system == System::Cuda {
            const PTX_KERNEL: u32 = 71;
            exported
                .iter()
                .filter_map(|name| self.module.get_function(name))
                .for_each(|it| it.set_call_conventions(PTX_KERNEL));
        }
        self.instrument(machine, options)
    }

    /// MinGW's linker would take the size modulo 4 GiB, without a word.
    fn check_static_size(&self, machine: &Machine) -> Result<()> {
        const MOST_ON_WINDOWS: u64 = 2 << 30;
        if machine.platform.system != crate::platform::System::Windows {
            return Ok(());
        }
        let layout = machine.llvm.get_target_data();
        let defined = self.module.get_globals().filter(|global| !global.is_declaration());
        match defined.map(|global| layout.get_abi_size(&global.get_value_type())).fold(0, u64::saturating_add) {
            ..MOST_ON_WINDOWS => Ok(()),
            bytes => Err(Error::new(format!(
                "the static data takes {bytes} bytes, and Windows allows less than 2 GiB; make the large arrays allocatable"
            ))),
        }
    }

    pub fn parse(name: &str, bytes: &[u8], machine: &Machine, options: &Options, inbox: &Inbox) -> Result<Llvm> {
        let context = diagnostics::new_context(&options.remarks, inbox)?;
        let failure = |message| Error::new("Could not parse IR").with_details(vec![message]);
        // SAFETY: the module is dropped before its context.
        let module = unsafe { read_module(&context, name, bytes) }.map_err(failure)?;
        let llvm = Llvm { module, context, inbox: inbox.clone(), is_optimized: false, record: None };
        llvm.module.verify().map_err(|text| failure(Message::new(Severity::Error, text.to_string().trim_end())))?;
        machine.warn_if_overriding(&llvm.module.get_triple().as_str().to_string_lossy(), inbox);
        retarget(&llvm.module, machine);
        Ok(llvm)
    }

    /// Fails if LLVM has reported an error, which it does without stopping.
    fn check(&self, summary: &str) -> Result<()> {
        if self.inbox.borrow().iter().any(|message| message.severity == Severity::Error) {
            return Err(Error::new(summary).with_details(self.inbox.take()));
        }
        Ok(())
    }

    pub fn to_text(&self) -> Vec<u8> {
        self.module.print_to_string().to_bytes().to_vec()
    }

    pub fn to_bitcode(&self, options: &Options) -> Vec<u8> {
        bitcode_of(&self.module, options)
    }

    pub fn compile(&self, assembly: bool, machine: &Machine, options: &Options) -> Result<Code> {
        if !assembly && machine.platform.system == System::Cuda {
            return Err(Error::new(format!(
                "'{}' has no object files: use -S, and assemble with ptxas",
                machine.triple
            )));
        }
        // The back end changes the module, and an object may be asked for after the assembly.
        let copy = assembly.then(|| self.module.clone());
        let module = copy.as_ref().unwrap_or(&self.module);
        for plugin in &options.plugins {
            // SAFETY: the module and the machine are alive, and the plugin is never unloaded.
            let (has_emitted, bytes) = shim::collect(|sink| unsafe {
                shim::rflang_plugin_emits(plugin.entry, module.as_mut_ptr(), machine.llvm.as_mut_ptr(), assembly, sink)
            });
            if has_emitted {
                return Ok(Code { bytes: bytes.concat(), split_dwarf: None });
            }
        }
        pipeline::finish(module, machine, options, options.lto.is_some() && !options.fat_objects);
        self.check("Could not generate code")?;
        let code = if !assembly && options.debug.split.as_ref().is_some_and(|split| split.is_apart) {
            // SAFETY: the module and the machine are alive.
            let (_, mut pieces) = shim::collect(|sink| unsafe {
                shim::rflang_emit_split(machine.llvm.as_mut_ptr(), module.as_mut_ptr(), sink)
            });
            let split_dwarf = pieces.pop();
            Code { bytes: pieces.pop().ok_or_else(|| Error::new("Could not generate code"))?, split_dwarf }
        } else {
            let kind = if assembly { FileType::Assembly } else { FileType::Object };
            let buffer =
                machine.llvm.write_to_memory_buffer(module, kind).map_err(|text| Error::new(text.to_string()))?;
            Code { bytes: buffer.as_slice().to_vec(), split_dwarf: None }
        };
        shim::rflang_report_timings();
        self.check("Could not generate code").map(|()| code)
    }
}

fn bitcode_of(module: &Module<'_>, options: &Options) -> Vec<u8> {
    if options.lto == Some(Lto::Thin) {
        // SAFETY: the module is alive.
        return shim::collect(|sink| unsafe { shim::rflang_write_thin_bitcode(module.as_mut_ptr(), sink) }).1.concat();
    }
    module.write_bitcode_to_memory().as_slice().to_vec()
}

fn retarget(module: &Module<'_>, machine: &Machine) {
    // SAFETY: the module is alive, and the text is copied.
    unsafe { LLVMSetTarget(module.as_mut_ptr(), shim::c_string(&machine.triple).as_ptr()) };
    module.set_data_layout(&machine.llvm.get_target_data().get_data_layout());
}

/// Reads text or bitcode.
///
/// # Safety
///
/// The module must not outlive the context.
unsafe fn read_module(context: &Context, name: &str, bytes: &[u8]) -> std::result::Result<Module<'static>, Message> {
    match context.create_module_from_ir(MemoryBuffer::create_from_memory_range_copy(bytes, name)) {
        // SAFETY: the first owner is forgotten.
        Ok(module) => Ok(unsafe { Module::new(std::mem::ManuallyDrop::new(module).as_mut_ptr()) }),
        Err(text) => Err(parser_message(name, &text.to_string_lossy())),
    }
}

/// Takes apart `NAME:LINE:COLUMN: error: TEXT`, in which the line and the column may be missing.
fn parser_message(name: &str, text: &str) -> Message {
    let (head, text) = text.trim_end().split_once(": error: ").unwrap_or(("", text));
    let place = head.strip_prefix(name).and_then(|rest| {
        let (line, column) = rest.strip_prefix(':')?.split_once(':')?;
        Some(Place { file: name.to_owned(), line: line.parse().ok()?, column: column.parse().ok()? })
    });
    let text = if place.is_some() { text.to_owned() } else { format!("{name}: {text}") };
    Message { severity: Severity::Error, place, text }
}
